import type { BigIntStats } from "node:fs";

/** A file's identity, size and times. */
export function stampOf({ dev, ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return `${dev}:${ino}:${size}:${mtimeNs}:${ctimeNs}`;
}

/** A second write within one tick of the file system's clock leaves the times as they were. */
export function hasSettled({ mtimeNs, ctimeMs }: BigIntStats, now: number): boolean {
  const tickMs = mtimeNs % 1_000_000_000n === 0n ? 2500 : 50;
  return now - Number(ctimeMs) > tickMs;
}
