import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runGit } from "./git.js";

export interface Sides<T> {
  base: T;
  ours: T;
  theirs: T;
}

export interface MergedLines {
  /** With Git's conflict markers, unless it is clean. */
  merged: Buffer;
  clean: boolean;
}

// `git merge-file` exits with its number of conflicts, up to 127.
const CONFLICT_COUNTS = Array.from({ length: 128 }, (_, count) => count);
const SIDES = ["ours", "base", "theirs"] as const;

/** Git's own line merge of three files' bytes. `labels` name the sides in conflict markers. */
export async function mergeLines(sides: Sides<Uint8Array>, labels: Partial<Sides<string>> = {}): Promise<MergedLines> {
  const folder = mkdtempSync(join(tmpdir(), "merge-"));
  try {
    for (const side of SIDES) writeFileSync(join(folder, side), sides[side]);
    const args = ["merge-file", "--stdout", ...SIDES.flatMap((side) => ["-L", labels[side] ?? side]), ...SIDES];
    const { stdout, exitCode } = await runGit(args, { cwd: folder, okCodes: CONFLICT_COUNTS });
    return { merged: stdout, clean: exitCode === 0 };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
