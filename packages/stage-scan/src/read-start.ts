import { closeSync, constants, fstatSync, openSync, readSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessUnreadable } from "@turritopsis/stage-store";

export interface FileStart {
  text: string;
  /** The whole file's, in bytes. */
  size: number;
  isCut: boolean;
}

const READ_PLAINLY = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);
const decoder = new TextDecoder();

/**
 * The first bytes of a text file. `root` must have its links resolved. A path through a link gives `undefined`, as a
 * binary or unreadable file does: a link can lead out of the project, or to a file that is withheld.
 */
export function readStart(root: string, path: string, maxBytes: number): FileStart | undefined {
  return unlessUnreadable(() => {
    const file = join(root, path);
    const checked = constants.O_NOFOLLOW ? dirname(file) : file;
    if (realpathSync.native(checked) !== checked) return undefined;
    const fd = openSync(file, READ_PLAINLY);
    try {
      const stats = fstatSync(fd);
      if (!stats.isFile()) return undefined;
      const buffer = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
      const bytes = buffer.subarray(0, readSync(fd, buffer));
      return bytes.includes(0)
        ? undefined
        : { text: decoder.decode(bytes), size: stats.size, isCut: stats.size > maxBytes };
    } finally {
      closeSync(fd);
    }
  });
}
