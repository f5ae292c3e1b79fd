import { closeSync, constants, fstatSync, mkdirSync, openSync, readFileSync, statSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { AppError, unlessMissing } from "./errors.js";
import { tryKernelLock } from "./kernel-lock.js";

export interface LockOptions {
  /** What the holder is doing; shown to a process that gives up waiting. */
  purpose: string;
  timeoutMs?: number | undefined;
}

export interface FileLock {
  release(): void;
}

const OWNER_BYTES = 96;
const OPEN_FLAGS = constants.O_RDWR | constants.O_CREAT | (constants.O_NOFOLLOW ?? 0);

/** Takes a kernel lock, which ends with its process however that dies. Gives `undefined` if another holds it. */
export function tryLock(path: string, purpose: string): FileLock | undefined {
  const fd = openLockFile(path);
  // Windows locks block reads, so the locked byte lies after the owner's name.
  const held = tryKernelLock(fd, OWNER_BYTES, 1);
  // A lock on a file that was deleted meanwhile would exclude nobody.
  if (!held || fstatSync(fd).ino !== statSync(path, { throwIfNoEntry: false })?.ino) {
    closeSync(fd);
    return undefined;
  }
  try {
    writeSync(fd, `process ${process.pid} (${purpose})`.padEnd(OWNER_BYTES).slice(0, OWNER_BYTES), 0, "latin1");
  } catch {
    // The name is a courtesy: a full disk must not make the lock unusable.
  }
  let released = false;
  return {
    release(): void {
      if (!released) closeSync(fd);
      released = true;
    },
  };
}

/** Waits for the lock for at most `timeoutMs` (10 s), then fails with `lock-timeout`, naming the holder. */
export async function acquireLock(path: string, { purpose, timeoutMs = 10_000 }: LockOptions): Promise<FileLock> {
  const end = Date.now() + timeoutMs;
  for (let pause = 1; ; pause = Math.min(pause * 2, 16)) {
    const lock = tryLock(path, purpose);
    if (lock) return lock;
    if (Date.now() >= end) {
      const owner = unlessMissing(() => readFileSync(path, "latin1").trim()) || "another process";
      throw new AppError("lock-timeout", `${path} is locked by ${owner}.`, {
        hint: "Try again when that process has finished. The lock ends with it; do not delete the file.",
      });
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

export async function withLock<T>(path: string, options: LockOptions, work: () => T | Promise<T>): Promise<T> {
  const lock = await acquireLock(path, options);
  try {
    return await work();
  } finally {
    lock.release();
  }
}

function openLockFile(path: string): number {
  const fd = unlessMissing(() => openSync(path, OPEN_FLAGS, 0o600));
  if (fd !== undefined) return fd;
  mkdirSync(dirname(path), { recursive: true });
  return openSync(path, OPEN_FLAGS, 0o600);
}
