import { AppError, streamGit } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { checkedId, type ObjectType, objectHash } from "../objects/object-id.js";
import { storeGitOptions } from "../repository.js";

export interface ObjectPiece {
  /** The position of the object's id in the request. */
  index: number;
  id: string;
  data: Buffer;
  /** Set on an object's last piece, once its content has been checked against its id. */
  last: boolean;
}

/** Streams objects through one Git process. */
export async function* streamObjects(workspace: Workspace, ids: string[]): AsyncGenerator<ObjectPiece> {
  if (ids.length === 0) return;
  const input = ids.map((id) => `${checkedId(id)}\n`).join("");
  let index = 0;
  let rest: Buffer = Buffer.alloc(0);
  let current: { id: string; left: number; hash: ReturnType<typeof objectHash> } | undefined;
  const damaged = (): AppError =>
    new AppError("damaged-checkpoint", `Object ${ids[index]} is missing from the store, or damaged.`, {
      hint: "Choose another checkpoint. `git --git-dir=.turnal/git fsck` lists the damage.",
    });

  for await (const chunk of streamGit(["cat-file", "--batch", "--buffer"], { ...storeGitOptions(workspace), input })) {
    rest = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    while (rest.length > 0) {
      if (!current) {
        const lineEnd = rest.indexOf(0x0a);
        if (lineEnd < 0) break;
        const [id = "", type, size] = rest.toString("latin1", 0, lineEnd).split(" ");
        if (size === undefined) throw damaged();
        current = { id, left: Number(size), hash: objectHash(type as ObjectType, Number(size)) };
        rest = rest.subarray(lineEnd + 1);
        continue;
      }
      // A line feed follows the content.
      const last = rest.length > current.left;
      const data = rest.subarray(0, current.left);
      rest = rest.subarray(data.length + 1);
      current.left -= data.length;
      current.hash.update(data);
      if (last && current.hash.digest("hex") !== current.id) throw damaged();
      yield { index, id: current.id, data, last };
      if (last) [current, index] = [undefined, index + 1];
    }
  }
  if (index < ids.length) throw damaged();
}

/** Whole objects, in the order asked for. */
export async function readObjects(workspace: Workspace, ids: string[]): Promise<Buffer[]> {
  const pieces = ids.map((): Buffer[] => []);
  for await (const { index, data } of streamObjects(workspace, ids)) pieces[index]?.push(data);
  return pieces.map((parts) => Buffer.concat(parts));
}

/** Fails unless every object can be read back whole. */
export async function verifyObjects(workspace: Workspace, ids: string[]): Promise<void> {
  for await (const _ of streamObjects(workspace, [...new Set(ids)]));
}
