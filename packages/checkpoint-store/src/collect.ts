import { mkdirSync, mkdtempSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { removeTree, runGit, withLock } from "@turnal/platform";
import type { Config, Workspace } from "@turnal/workspace";
import { ObjectStore } from "./objects/object-store.js";
import { listRefs } from "./objects/refs.js";
import { removeAbandonedFiles } from "./objects/temporary-files.js";
import { GENTLE, packLockOf, requireRoomToRepack } from "./packing.js";
import { advanceGeneration, storeGitOptions } from "./repository.js";

const TRASH = "collected-";
const PACKING_WAIT_MS = 600_000;

/**
 * Removes every object that no ref leads to. The long part runs while agents record; `withWritersStopped` must hold
 * every worktree's lock, and is given only what was committed meanwhile and some renames.
 */
export function collectGarbage(
  workspace: Workspace,
  config: Config,
  withWritersStopped: (work: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const { git } = workspace.layout;
  const objects = new ObjectStore(git);
  const packFolder = join(objects.folder, "pack");
  const emptyTrash = (): void => {
    for (const name of readdirSync(git)) if (name.startsWith(TRASH)) removeTree(join(git, name));
  };
  /** Fails if an object is missing, and so never trades a damaged history for a smaller one. */
  const pack = async (tips: string[], known: string[]): Promise<string[]> => {
    const input = [...tips, ...known.map((tip) => `^${tip}`)].map((line) => `${line}\n`).join("");
    const args = ["pack-objects", "--revs", "--delta-base-offset", "--non-empty", "-q", join(packFolder, "pack")];
    const { stdout } = await runGit([...GENTLE, ...args], { ...storeGitOptions(workspace), input }).catch((error) => {
      for (const name of readdirSync(packFolder)) if (name.startsWith("tmp_pack_")) removeTree(join(packFolder, name));
      throw error;
    });
    return stdout.toString().split("\n").filter(Boolean);
  };

  return withLock(packLockOf(workspace), { purpose: "collecting garbage", timeoutMs: PACKING_WAIT_MS }, async () => {
    emptyTrash();
    removeAbandonedFiles(objects.folder);
    requireRoomToRepack(objects, config);
    const early = [...listRefs(git).values()];
    const kept = await pack(early, []);
    await withWritersStopped(async () => {
      kept.push(...(await pack([...listRefs(git).values()], early)));
      // Before, in case of a kill; and after, for a snapshot that ran meanwhile without a lock.
      advanceGeneration(workspace);
      const trash = mkdtempSync(join(git, TRASH));
      mkdirSync(join(trash, "pack"));
      const oldPacks = readdirSync(packFolder).filter((name) => !kept.some((id) => name.startsWith(`pack-${id}.`)));
      const others = readdirSync(objects.folder).filter((name) => /^([0-9a-f]{2}|info)$/.test(name));
      for (const name of [...oldPacks.sort().map((old) => `pack/${old}`), ...others]) {
        renameSync(join(objects.folder, name), join(trash, name));
      }
      advanceGeneration(workspace);
    });
    emptyTrash();
  });
}

/** What `collectGarbage` would remove, by its size on disk now. */
export async function measureGarbage(workspace: Workspace): Promise<{ objects: number; bytes: number }> {
  const options = storeGitOptions(workspace);
  const input = [...listRefs(workspace.layout.git).values()].map((tip) => `${tip}\n`).join("");
  const reachable = await runGit(["rev-list", "--objects", "--no-object-names", "--stdin"], { ...options, input });
  const kept = new Set(reachable.stdout.toString().split("\n"));
  const all = await runGit(
    ["cat-file", "--batch-all-objects", "--batch-check=%(objectname) %(objectsize:disk)"],
    options,
  );
  const garbage = { objects: 0, bytes: 0 };
  for (const [, id = "", size] of all.stdout.toString().matchAll(/^(\w+) (\d+)$/gm)) {
    if (kept.has(id)) continue;
    garbage.objects++;
    garbage.bytes += Number(size);
  }
  return garbage;
}
