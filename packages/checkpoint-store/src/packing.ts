import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { runGit, tryLock, unlessMissing } from "@turnal/platform";
import type { Config, Workspace } from "@turnal/workspace";
import { ObjectStore } from "./objects/object-store.js";
import { removeAbandonedFiles } from "./objects/temporary-files.js";
import { storeGitOptions } from "./repository.js";

const MAX_LOOSE_OBJECTS = 256;
const MAX_PACKS = 16;
const SAMPLED_FOLDERS = ["0a", "2b", "4c", "6d", "8e", "af", "c0", "e1"];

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
  const lock = tryLock(join(workspace.layout.git, "pack.lock"), "packing");
  if (!lock) return;
  try {
    const objects = new ObjectStore(workspace.layout.git);
    removeAbandonedFiles(objects.folder);
    // At worst every object is written once more before the old copies go.
    const files = readdirSync(objects.folder, { recursive: true, encoding: "utf8" });
    const sizeOf = (name: string): number => statSync(join(objects.folder, name), { throwIfNoEntry: false })?.size ?? 0;
    objects.requireSpace(
      files.reduce((sum, name) => sum + sizeOf(name), 0),
      config.snapshot.min_free_mb,
    );
    const gentle = ["-c", "core.bigFileThreshold=16m", "-c", "pack.threads=1", "-c", "pack.windowMemory=64m"];
    const repack = ["repack", "-d", "-l", "-n", "-q", "--geometric=2", "--no-write-bitmap-index"];
    await runGit([...gentle, ...repack], { ...storeGitOptions(workspace), signal });
  } finally {
    lock.release();
  }
}
