import { readdirSync } from "node:fs";
import { join } from "node:path";
import { folderSize, runGit, tryLock, unlessMissing } from "@turnal/platform";
import type { Config, Workspace } from "@turnal/workspace";
import { ObjectStore } from "./objects/object-store.js";
import { removeAbandonedFiles } from "./objects/temporary-files.js";
import { storeGitOptions } from "./repository.js";

const MAX_LOOSE_OBJECTS = 256;
const MAX_PACKS = 16;
export const GENTLE = ["-c", "core.bigFileThreshold=16m", "-c", "pack.threads=1", "-c", "pack.windowMemory=64m"];
const SAMPLED_FOLDERS = ["0a", "2b", "4c", "6d", "8e", "af", "c0", "e1"];

export const packLockOf = ({ layout }: Workspace): string => join(layout.git, "pack.lock");

/** Estimates from a few of the 256 object folders, so that asking is cheap. */
export function needsPacking({ layout }: Workspace): boolean {
  const count = (name: string): number =>
    unlessMissing(() => readdirSync(join(layout.git, "objects", name)).length) ?? 0;
  const loose = (SAMPLED_FOLDERS.reduce((sum, name) => sum + count(name), 0) * 256) / SAMPLED_FOLDERS.length;
  return loose >= MAX_LOOSE_OBJECTS || count("pack") / 2 > MAX_PACKS;
}

/**
 * Rolls loose objects and small packs into one pack. It drops no object, reachable or not, so it needs no store lock
 * and is safe while agents record.
 */
export async function packObjects(workspace: Workspace, config: Config, signal?: AbortSignal): Promise<void> {
  const lock = tryLock(packLockOf(workspace), "packing");
  if (!lock) return;
  try {
    const objects = new ObjectStore(workspace.layout.git);
    removeAbandonedFiles(objects.folder);
    requireRoomToRepack(objects, config);
    const repack = ["repack", "-d", "-l", "-n", "-q", "--geometric=2", "--no-write-bitmap-index"];
    await runGit([...GENTLE, ...repack], { ...storeGitOptions(workspace), signal });
  } finally {
    lock.release();
  }
}

/** At worst every object is written once more before the old copies go. */
export function requireRoomToRepack(objects: ObjectStore, config: Config): void {
  objects.requireSpace(folderSize(objects.folder), config.snapshot.min_free_mb);
}
