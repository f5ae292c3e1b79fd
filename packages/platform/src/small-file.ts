import { readFileSync, statSync } from "node:fs";

/** Git ignores larger pattern files too. */
const MAX_BYTES = 100 << 20;

/** A regular file's bytes as a Latin-1 string. Like Git, it passes over a file that is missing or unreadable. */
export function readSmallFile(path: string | Buffer): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(path, "latin1") : undefined;
  } catch {
    return undefined;
  }
}

/** Changes whenever one of the files does. */
export function stampOf(paths: string[]): string {
  return paths
    .map((path) => {
      try {
        const stats = statSync(path, { throwIfNoEntry: false });
        return stats && `${stats.ino}:${stats.size}:${stats.ctimeMs}`;
      } catch {
        return undefined;
      }
    })
    .join();
}
