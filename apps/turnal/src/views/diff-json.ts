import { type ChangedFile, type FileDifference, streamObjects } from "@turnal/checkpoint-store";
import type { Workspace } from "@turnal/workspace";
import { changedFileJson } from "./changes.js";

/** Content past either limit is left out, and its file is marked `truncated`. */
const MAX_FILE_BYTES = 4 << 20;
const MAX_TOTAL_BYTES = 64 << 20;

export async function filesWithContent(workspace: Workspace, files: ChangedFile[]): Promise<object[]> {
  const ids = [...new Set(files.flatMap(({ oldBlob, newBlob }) => [oldBlob ?? [], newBlob ?? []].flat()))];
  const contents = new Map<string | undefined, string>();
  let pieces: Buffer[] = [];
  let [size, total] = [0, 0];
  for await (const { id, data, last } of streamObjects(workspace, ids)) {
    size += data.length;
    if (size <= MAX_FILE_BYTES) pieces.push(data);
    if (!last) continue;
    if (size <= MAX_FILE_BYTES) {
      contents.set(id, Buffer.concat(pieces).toString("base64"));
      total += size;
    }
    if (total > MAX_TOTAL_BYTES) break;
    [pieces, size] = [[], 0];
  }
  return files.map((file) => ({
    ...changedFileJson(file),
    truncated: [file.oldBlob, file.newBlob].some((id) => id && !contents.has(id)) || undefined,
    before_exists: file.oldBlob !== undefined,
    after_exists: file.newBlob !== undefined,
    before_base64: contents.get(file.oldBlob),
    after_base64: contents.get(file.newBlob),
  }));
}

/** One change of a plan. Its lines are not counted. */
export function asChangedFile({ path, before, after }: FileDifference): ChangedFile {
  const status = before ? (after ? "M" : "D") : "A";
  return { status, path, oldBlob: before?.blob, newBlob: after?.blob, additions: 0, deletions: 0 };
}
