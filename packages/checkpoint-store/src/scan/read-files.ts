import { closeSync, constants, fstatSync, openSync, readlinkSync, readSync } from "node:fs";
import { PIECE_BYTES } from "../objects/deflate.js";
import type { ObjectStore } from "../objects/object-store.js";
import type { Pacer } from "./pacer.js";
import { type FileNode, UNTRUSTED } from "./tree.js";
import { type UnreadFile, verdictOn, type WalkContext } from "./walk.js";

export interface SnapshotProgress {
  done: number;
  total: number;
}

export interface ReadContext extends Pick<WalkContext, "onDisk" | "pacer"> {
  objects: ObjectStore;
  onProgress: ((progress: SnapshotProgress) => void) | undefined;
}

/** Larger files are streamed. */
const WHOLE_FILE_BYTES = 2 << 20;
// The path may have become a link or a FIFO since it was listed.
export const READ_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);
const ATTEMPTS = 3;

/** A failure to read the user's file, as against a failure to write to the store, which ends the snapshot. */
class SourceError extends Error {}

let scratch: Buffer | undefined;

export function isLink(mode: number): boolean {
  return (mode & constants.S_IFMT) === constants.S_IFLNK;
}

/** Stores each file as a blob and gives its node the id. */
export async function readFiles(
  files: UnreadFile[],
  { onDisk, objects, pacer, onProgress }: ReadContext,
): Promise<void> {
  let done = 0;
  for (const { folder, name, node } of files) {
    try {
      const path = onDisk(folder.path + name);
      const small = isLink(node.mode) ? source(() => readlinkSync(path, "buffer")) : readWhole(path, node);
      node.id = small ? objects.write("blob", small) : await streamFile(path, node, objects, pacer);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      const verdict = error.cause ? verdictOn(error.cause) : "unreadable";
      if (verdict === "absent") folder.entries.delete(name);
      else folder.entries.set(name, { kind: "skipped", reason: verdict });
    }
    done++;
    if (pacer.due) {
      onProgress?.({ done, total: files.length });
      await pacer.pause();
    }
    if (pacer.stopped) return;
  }
}

function source<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new SourceError("unreadable", { cause });
  }
}

/** The file's bytes in a shared buffer, or `undefined` if it is large or not as long as it was. */
function readWhole(path: string | Buffer, node: FileNode): Buffer | undefined {
  if (node.size >= WHOLE_FILE_BYTES) return undefined;
  scratch ??= Buffer.allocUnsafeSlow(WHOLE_FILE_BYTES);
  const buffer = scratch;
  return source(() => {
    const fd = openSync(path, READ_FLAGS);
    try {
      return readSync(fd, buffer, 0, node.size + 1, 0) === node.size ? buffer.subarray(0, node.size) : undefined;
    } finally {
      closeSync(fd);
    }
  });
}

/** Gives the empty id if told to stop. A file that keeps shrinking counts as unreadable. */
async function streamFile(path: string | Buffer, node: FileNode, objects: ObjectStore, pacer: Pacer): Promise<string> {
  const fd = source(() => openSync(path, READ_FLAGS));
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const stats = fstatSync(fd);
      if (!stats.isFile()) break;
      if (stats.size !== node.size) node.ctimeMs = UNTRUSTED;
      const id = await objects.writeLargeBlob(stats.size, piecesOf(fd, stats.size, pacer));
      if (id !== undefined || pacer.stopped) return id ?? "";
    }
    throw new SourceError("still changing");
  } finally {
    closeSync(fd);
  }
}

async function* piecesOf(fd: number, size: number, pacer: Pacer): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.allocUnsafe(PIECE_BYTES);
  for (let at = 0; at < size && !pacer.stopped; ) {
    const count = source(() => readSync(fd, buffer, 0, Math.min(PIECE_BYTES, size - at), at));
    if (count === 0) return;
    yield buffer.subarray(0, count);
    at += count;
    if (pacer.due) await pacer.pause();
  }
}
