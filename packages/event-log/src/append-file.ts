import { closeSync, constants, fstatSync, ftruncateSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { unlessMissing } from "@turnal/platform";

// An agent can write to the store, and must not be able to point our writes elsewhere with a link.
const FLAGS = constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | (constants.O_NOFOLLOW ?? 0);

export function withAppendFile<T>(path: string, work: (fd: number, size: number) => T): T {
  let fd = unlessMissing(() => openSync(path, FLAGS, 0o600));
  if (fd === undefined) {
    // Not recursive: a hook must not bring back a store that was just deleted.
    mkdirSync(dirname(path), { mode: 0o700 });
    fd = openSync(path, FLAGS, 0o600);
  }
  try {
    return work(fd, fstatSync(fd).size);
  } finally {
    closeSync(fd);
  }
}

/** Appends all of `data`, or on a full disk none of it. */
export function appendWhole(fd: number, size: number, data: string | Uint8Array): void {
  try {
    writeFileSync(fd, data);
  } catch (error) {
    ftruncateSync(fd, size);
    throw error;
  }
}
