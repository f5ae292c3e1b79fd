import { diffWordsWithSpace } from "diff";

/** The lines begin with a space, `+`, `-` or a backslash, as in a patch. */
export interface Hunk {
  oldStart: number;
  newStart: number;
  heading?: string | undefined;
  lines: string[];
}

export interface DiffLine {
  kind: "same" | "added" | "removed";
  text: string;
  oldNumber?: number | undefined;
  newNumber?: number | undefined;
  lacksNewline?: boolean;
  /** The words that differ from the line's partner. */
  marks?: [number, number][];
}

export type Pair = [before: DiffLine | undefined, after: DiffLine | undefined];

const MAX_WORD_EDITS = 60;
/** Lines that share less were rewritten, and marking nearly every word would not help. */
const LEAST_SHARED = 0.4;

export function linesOf({ oldStart, newStart, lines }: Hunk): DiffLine[] {
  const result: DiffLine[] = [];
  let [oldNumber, newNumber] = [oldStart, newStart];
  for (const line of lines) {
    const text = line.slice(1);
    if (line[0] === "\\") Object.assign(result.at(-1) ?? {}, { lacksNewline: true });
    else if (line[0] === "+") result.push({ kind: "added", text, newNumber: newNumber++ });
    else if (line[0] === "-") result.push({ kind: "removed", text, oldNumber: oldNumber++ });
    else result.push({ kind: "same", text, oldNumber: oldNumber++, newNumber: newNumber++ });
  }
  return result;
}

/** Sets each removed line beside the added one that took its place, and marks their differing words. */
export function pairUp(lines: DiffLine[]): Pair[] {
  const pairs: Pair[] = [];
  let firstUnpaired = 0;
  for (const line of lines) {
    const waiting = pairs[firstUnpaired];
    if (line.kind === "removed") pairs.push([line, undefined]);
    else if (line.kind === "added" && waiting?.[0]) {
      waiting[1] = line;
      markWords(waiting[0], line);
      firstUnpaired++;
    } else firstUnpaired = pairs.push([line.kind === "same" ? line : undefined, line]);
  }
  return pairs;
}

function markWords(before: DiffLine, after: DiffLine): void {
  const parts = diffWordsWithSpace(before.text, after.text, { maxEditLength: MAX_WORD_EDITS }) ?? [];
  const shared = parts.reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.value.trim().length), 0);
  if (shared < LEAST_SHARED * Math.min(before.text.trim().length, after.text.trim().length)) return;
  for (const [line, own, other] of [
    [before, "removed", "added"],
    [after, "added", "removed"],
  ] as const) {
    let position = 0;
    line.marks = [];
    for (const part of parts.filter((one) => !one[other])) {
      const [last, end] = [line.marks.at(-1), position + part.value.length];
      if (part[own] && last && position - last[1] <= 1) last[1] = end;
      else if (part[own]) line.marks.push([position, end]);
      position = end;
    }
  }
}
