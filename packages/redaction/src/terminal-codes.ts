import type { Finding } from "./finding.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code begins with an escape character
const COLOUR_CODE = /\x1b\[[\d;]{0,40}[mK]/g;

/** Runs `find` on the text as a terminal shows it, since `grep` and `jq` put colours between a name and its value. */
export function findThroughColours(text: string, find: (shown: string) => Finding[]): Finding[] {
  const codes: { shownAt: number; removed: number }[] = [];
  let removed = 0;
  const shown = text.replace(COLOUR_CODE, (code, at: number) => {
    codes.push({ shownAt: at - removed, removed: removed + code.length });
    removed += code.length;
    return "";
  });
  // Findings come in order, so one pass over the codes serves them all.
  let next = 0;
  const original = (at: number): number => {
    while ((codes[next]?.shownAt ?? Number.POSITIVE_INFINITY) <= at) next++;
    return at + (codes[next - 1]?.removed ?? 0);
  };
  return find(shown).map(({ start, end, rule }) => ({ start: original(start), end: original(end - 1) + 1, rule }));
}
