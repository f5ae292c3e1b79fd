import { diffArrays } from "diff";
import { changedRanges } from "./changed-ranges.js";

interface Line<Credit> {
  /** The text without white space. */
  key: string;
  /** With its line end. */
  bytes: number;
  credit: Credit;
  /** Counts the versions, so that of two credits the later is known. */
  version: number;
}

/** Whether lines that were removed earlier get their old credit when they come back. */
export type Revival = "never" | "distinctive" | "always";

const DISTINCTIVE_LENGTH = 16;
/** Beyond this the search for a shortest edit takes seconds, and lines are paired by their text alone. */
const MAX_EDIT_LENGTH = 600;

/** Follows a file through its versions, and knows for each line which version last changed more than its white space. */
export class LineCredits<Credit> {
  #content: Buffer = Buffer.alloc(0);
  #lines: Line<Credit>[] = [];
  #version = 0;
  readonly #removed = new Map<string, Line<Credit>>();
  readonly #remembered = new Map<string, Line<Credit>[]>();

  get credits(): Credit[] {
    return this.#lines.map(({ credit }) => credit);
  }

  /** Lets `recall` come back to the present credits. */
  remember(id: string): void {
    this.#remembered.set(id, this.#lines);
  }

  /** Goes back to a remembered version, whose content this is. */
  recall(id: string, content: Buffer): boolean {
    const lines = this.#remembered.get(id);
    if (!lines) return false;
    const staying = new Set(lines);
    for (const line of this.#lines) if (!staying.has(line)) this.#removed.set(line.key, line);
    [this.#content, this.#lines] = [content, lines];
    return true;
  }

  advance(content: Buffer, credit: Credit, revival: Revival): void {
    const old = this.#lines;
    const starts = new Uint32Array(old.length + 1);
    for (let at = 0; at < old.length; at++) starts[at + 1] = (starts[at] as number) + (old[at] as Line<Credit>).bytes;
    const version = ++this.#version;
    const lineOf = (text: string): Line<Credit> => ({
      key: text.replace(/^\xef\xbb\xbf|[ \t-\r]+/g, ""),
      bytes: text.length,
      credit,
      version,
    });
    const pieces: Line<Credit>[][] = [];
    let unchangedFrom = 0;
    for (const { first, end, from, to } of changedRanges(this.#content, starts, content)) {
      const lines = (content.toString("latin1", from, to).match(/[^\n]*\n|[^\n]+/g) ?? []).map(lineOf);
      this.#passOn(old.slice(first, end), lines, revival);
      pieces.push(old.slice(unchangedFrom, first), lines);
      unchangedFrom = end;
    }
    this.#lines = ([] as Line<Credit>[]).concat(...pieces, old.slice(unchangedFrom));
    this.#content = content;
  }

  #passOn(before: Line<Credit>[], after: Line<Credit>[], revival: Revival): void {
    for (const [removed, added] of inheritUnchanged(before, after)) {
      if (inheritRewrapped(removed, added)) continue;
      for (const line of revival === "never" ? [] : added) {
        const old = this.#removed.get(line.key);
        if (old && (revival === "always" || line.key.length >= DISTINCTIVE_LENGTH)) inherit(line, old);
      }
      for (const line of removed) this.#removed.set(line.key, line);
    }
  }
}

function inherit<Credit>(line: Line<Credit>, { credit, version }: Line<Credit>): void {
  line.credit = credit;
  line.version = version;
}

/** Gives the hunks that remain: the lines removed and those added in their place. */
function inheritUnchanged<Credit>(before: Line<Credit>[], after: Line<Credit>[]): [Line<Credit>[], Line<Credit>[]][] {
  // A line that only one side has cannot match, and leaving it out keeps a rewrite from being slow.
  const sharedWith = (lines: Line<Credit>[], others: Line<Credit>[]): number[] => {
    const keys = new Set(others.map(({ key }) => key));
    return [...lines.keys()].filter((at) => keys.has(lines[at]?.key as string));
  };
  const [old, fresh] = [sharedWith(before, after), sharedWith(after, before)];
  if (old.length === 0) return [[before, after]];
  const keysAt = (lines: Line<Credit>[], places: number[]): string[] => places.map((at) => lines[at]?.key as string);
  const parts = diffArrays(keysAt(before, old), keysAt(after, fresh), { maxEditLength: MAX_EDIT_LENGTH });
  if (!parts) return [pairByText(before, after)];

  const hunks: [Line<Credit>[], Line<Credit>[]][] = [];
  let [oldAt, freshAt, oldFrom, freshFrom] = [0, 0, 0, 0];
  for (const { added, removed, count } of parts) {
    if (added) freshAt += count;
    else if (removed) oldAt += count;
    for (let left = added || removed ? 0 : count; left > 0; left--) {
      const [oldTo, freshTo] = [old[oldAt++] as number, fresh[freshAt++] as number];
      if (oldTo > oldFrom || freshTo > freshFrom)
        hunks.push([before.slice(oldFrom, oldTo), after.slice(freshFrom, freshTo)]);
      inherit(after[freshTo] as Line<Credit>, before[oldTo] as Line<Credit>);
      [oldFrom, freshFrom] = [oldTo + 1, freshTo + 1];
    }
  }
  return [...hunks, [before.slice(oldFrom), after.slice(freshFrom)]];
}

function pairByText<Credit>(before: Line<Credit>[], after: Line<Credit>[]): [Line<Credit>[], Line<Credit>[]] {
  const unpaired = new Map<string, Line<Credit>[]>();
  for (const line of before.toReversed()) if (!unpaired.get(line.key)?.push(line)) unpaired.set(line.key, [line]);
  const added = after.filter((line) => {
    const old = unpaired.get(line.key)?.pop();
    if (old) inherit(line, old);
    return !old;
  });
  return [[...unpaired.values()].flat(), added];
}

/** A formatter that only joins or splits lines changes white space too. A joined line gets the latest credit in it. */
function inheritRewrapped<Credit>(removed: Line<Credit>[], added: Line<Credit>[]): boolean {
  const textOf = (lines: Line<Credit>[]): string => lines.map(({ key }) => key).join("");
  if (removed.length === 0 || added.length === 0 || textOf(removed) !== textOf(added)) return false;
  const sources = removed.filter(({ key }) => key).values();
  let source: Line<Credit> | undefined;
  let unused = 0;
  for (const line of added) {
    let latest = unused > 0 ? source : undefined;
    for (unused -= line.key.length; unused < 0; unused += source.key.length) {
      source = sources.next().value as Line<Credit>;
      if (!latest || source.version > latest.version) latest = source;
    }
    if (latest) inherit(line, latest);
  }
  return true;
}
