import { mergeLines, type Sides } from "@turnal/platform";

/** Both versions in full, between Git's usual markers. */
export function conflictBlock(ours: string, theirs: string): string {
  return `<<<<<<< ours\n${endLine(ours)}=======\n${endLine(theirs)}>>>>>>> theirs\n`;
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
