import { chmodSync, lstatSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { errorCode } from "./errors.js";

/** Whether `path` is `folder` or lies beneath it, going by the names alone. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Removes a scratch file or folder, although a program made folders in it read-only. It follows no link. */
export function removeTree(path: string | Buffer): void {
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 2 });
  try {
    remove();
  } catch (error) {
    if (errorCode(error) !== "EACCES" && errorCode(error) !== "EPERM") throw error;
    makeWritable(Buffer.from(path));
    remove();
  }
}

function makeWritable(path: Buffer): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path, "buffer")) makeWritable(Buffer.concat([path, Buffer.from("/"), name]));
}

/** With links resolved as far as the path exists. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === dirname(path) ? path : join(realPath(dirname(path)), basename(path));
  }
}
