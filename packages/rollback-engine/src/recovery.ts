import { rmSync } from "node:fs";
import { diskPaths, restoreTemporaryName } from "@turnal/checkpoint-store";
import { AppError } from "@turnal/platform";
import type { LockedStore } from "@turnal/recorder";
import { folderOf } from "./apply.js";
import { DiskView } from "./disk-view.js";
import { readJournal } from "./journal.js";
import { executeRestore, prepareRestore, type Restore, type RestoreResult } from "./restore.js";
import { selectExactly } from "./selection.js";

/**
 * Finishes an interrupted rollback, or takes it back. It makes a safety checkpoint of its own, and touches only the
 * paths that the rollback meant to change: a half-restored `.gitignore` must not widen the plan.
 */
export async function recover(
  store: LockedStore,
  direction: "resume" | "restore-safety",
  onProgress?: Restore["onProgress"],
): Promise<RestoreResult> {
  const journal = readJournal(store.workspace);
  if (!journal) {
    throw new AppError("nothing-to-recover", "No rollback was interrupted.", {
      hint: "To undo a finished rollback, run the command that `turnal log` shows beside it.",
    });
  }
  const { safety, paths } = journal;
  const onDisk = diskPaths(store.workspace.root);
  const disk = new DiskView(store.workspace.root, []);
  for (const folder of new Set(paths.map(folderOf))) {
    const leftover = folder + restoreTemporaryName(safety.commit);
    if (disk.occupantOf(leftover) === "file") rmSync(onDisk(leftover));
  }
  const target =
    direction === "resume"
      ? journal.target
      : { commit: safety.commit, name: safety.commit.slice(0, 12), gitState: safety.gitState };
  const scope = { selection: selectExactly(paths), alsoCapture: paths, leftoverFolders: paths, protectedPaths: [] };
  const restore = { target, onProgress, ...scope };
  return executeRestore(store, restore, await prepareRestore(store, restore), { recovering: journal });
}
