import {
  closeSync,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { unlessMissing } from "./errors.js";

export interface AtomicWriteOptions {
  /** Permissions for a new file. An existing file keeps its own. */
  mode?: number;
  /** Skip the flush to disk, for caches. */
  durable?: boolean;
  /** Replace a symlink instead of the file behind it, for folders that others can write to. */
  followLink?: boolean;
  /** Where to prepare the file, if a leftover beside it would do harm. It must be on the same file system. */
  temporaryFolder?: string;
}

/** Replaces a file, so that a reader or a crash finds the old or the new content and never a part. */
export function writeFileAtomic(path: string, data: string | Uint8Array, options: AtomicWriteOptions = {}): void {
  const { mode = 0o666, durable = true, followLink = true, temporaryFolder } = options;
  const target = (followLink && unlessMissing(() => realpathSync(path))) || path;
  const existing = statSync(target, { throwIfNoEntry: false });
  if (!existing) mkdirSync(dirname(target), { recursive: true });
  const name = `${basename(target)}.${process.pid}-${Math.random().toString(36).slice(2, 8)}.tmp`;
  const temporary = join(temporaryFolder ?? dirname(target), name);
  const fd = openSync(temporary, "wx", existing ? 0o600 : mode);
  try {
    try {
      writeFileSync(fd, data);
      if (existing) fchmodSync(fd, existing.mode & 0o7777);
      if (durable) fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  if (durable) syncFolder(dirname(target));
}

/** Makes the creation, renaming or removal of a folder's entries survive a power cut. */
function syncFolder(path: string): void {
  // Windows cannot open a folder, and journals its entries itself.
  if (process.platform === "win32") return;
  const fd = openSync(path, "r");
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}
