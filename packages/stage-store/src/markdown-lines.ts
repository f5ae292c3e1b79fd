export interface Heading {
  level: number;
  text: string;
}

export interface MarkdownLine {
  /** The line without its ending. */
  text: string;
  /** Where it starts in the body. */
  start: number;
  /** Inside a code fence, or one of the fence's own lines. */
  fenced: boolean;
  heading: Heading | undefined;
}

const FENCE = /^\s*(`{3,}(?![^`]*`)|~{3,})(.*)$/s;
const HEADING = /^\uFEFF? {0,3}(#{1,6})(?:[ \t]|$|(?=\p{sc=Han}))/u;

/** A body's lines with the little structure that metadata, sections and search need. */
export function markdownLines(body: string): MarkdownLine[] {
  const lines: MarkdownLine[] = [];
  let openFence: string | undefined;
  let start = 0;
  for (const text of body.split(/\r\n|\r|\n/)) {
    const [, fence, info] = FENCE.exec(text) ?? [];
    const fenced = openFence !== undefined || fence !== undefined;
    if (openFence === undefined) openFence = fence;
    else if (fence?.startsWith(openFence) && !info?.trim()) openFence = undefined;
    lines.push({ text, start, fenced, heading: fenced ? undefined : parseHeading(text) });
    start += text.length + (body.startsWith("\r\n", start + text.length) ? 2 : 1);
  }
  return lines;
}

function parseHeading(line: string): Heading | undefined {
  const match = line.includes("#") ? HEADING.exec(line) : null;
  if (!match?.[1]) return undefined;
  const text = line.slice(match[0].length).trim();
  return { level: match[1].length, text: text.replace(/ #{1,6}$/, "").trim() };
}
