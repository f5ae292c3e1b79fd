import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runGit } from "@turnal/platform";

export interface Sides<T> {
  base: T;
  ours: T;
  theirs: T;
}

// `git merge-file` exits with its number of conflicts, up to 127.
const CONFLICT_COUNTS = Array.from({ length: 128 }, (_, count) => count);

/** Both versions in full, between Git's usual markers. */
export function conflictBlock(ours: string, theirs: string): string {
  return `<<<<<<< ours\n${endLine(ours)}=======\n${endLine(theirs)}>>>>>>> theirs\n`;
}

/** Git's own line merge of three files' bytes. */
export async function mergeLines(sides: Sides<Uint8Array>): Promise<{ merged: Buffer; clean: boolean }> {
  const folder = mkdtempSync(join(tmpdir(), "turritopsis-merge-"));
  try {
    for (const [side, bytes] of Object.entries(sides)) writeFileSync(join(folder, side), bytes);
    const args = ["merge-file", "--stdout", "ours", "base", "theirs"];
    const { stdout, exitCode } = await runGit(args, { cwd: folder, okCodes: CONFLICT_COUNTS });
    return { merged: stdout, clean: exitCode === 0 };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function mergeText({ base, ours, theirs }: Sides<string>): Promise<{ text: string; clean: boolean }> {
  if ((base + ours + theirs).includes("\0")) return { text: conflictBlock(ours, theirs), clean: false };
  // Without a final line break, appending to a body would count as editing its last line.
  const bytesOf = (text: string): Buffer => Buffer.from(endLine(text));
  const { merged, clean } = await mergeLines({ base: bytesOf(base), ours: bytesOf(ours), theirs: bytesOf(theirs) });
  const keepsBreak = !clean || ours.endsWith("\n") || theirs.endsWith("\n");
  return { text: keepsBreak ? merged.toString() : merged.toString().replace(/\n$/, ""), clean };
}

function endLine(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}
