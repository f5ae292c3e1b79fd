import { AppError } from "@turnal/platform";
import { clip } from "./clip.js";
import { type Heading, markdownLines } from "./markdown-lines.js";

export interface Section {
  heading: Heading;
  /** Where the heading's line starts. */
  start: number;
  /** Where the heading's line ends, before its line break. */
  contentStart: number;
  /** Where the next heading of the same or a higher level starts, or the end of the body. */
  end: number;
}

/** Finds the one section with this heading, in any letter case. Leading `#` signs choose a level. */
export function findSection(body: string, name: string): Section {
  const [, hashes = "", text = ""] = /^(#{1,6} )?(.*)$/s.exec(name.trim()) ?? [];
  const headings = markdownLines(body).flatMap((line) => (line.heading ? [{ ...line, heading: line.heading }] : []));
  const [line, ...others] = headings.filter(
    ({ heading }) => sameText(heading.text, text) && (!hashes || heading.level === hashes.length - 1),
  );
  if (!line) {
    const known = clip(headings.map((candidate) => candidate.text.trim()).join(", "), 600);
    throw new AppError("unknown-section", `Unknown section: ${clip(name, 100)}`, {
      hint: `${known ? `The headings are: ${known}.` : "The Stage has no headings."} To add one, append it to the Stage.`,
    });
  }
  if (others.length > 0) {
    throw new AppError("ambiguous-section", `${others.length + 1} sections are headed "${line.heading.text}".`, {
      hint: 'Give the level too, as in "## Name", or replace the section that holds them.',
    });
  }
  const next = headings.find(({ start, heading }) => start > line.start && heading.level <= line.heading.level);
  const end = next?.start ?? body.length;
  return { heading: line.heading, start: line.start, contentStart: line.start + line.text.length, end };
}

/** The body with a section's content replaced. Everything outside the section keeps its bytes. */
export function replaceSection(body: string, section: Section, content: string): string {
  const eol = body.includes("\r\n") ? "\r\n" : "\n";
  const text = content.replace(/^\s*\n/, "").trimEnd();
  const after = body.slice(section.end);
  return `${body.slice(0, section.contentStart)}${text && eol + eol + text}${eol}${after && eol + after}`;
}

/** Writers often repeat the heading above a section's new content. */
export function withoutHeading(content: string, { heading }: Section): string {
  const first = markdownLines(content).find((line) => line.text.trim());
  const repeats = first?.heading && sameText(first.heading.text, heading.text);
  return repeats ? content.slice(first.start + first.text.length) : content;
}

function sameText(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}
