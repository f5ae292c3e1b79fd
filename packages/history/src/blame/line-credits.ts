import { diffArrays } from "diff";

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
const LINE_FEED = 0x0a;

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
    const { first, end, from, to } = this.#changedRange(content);
    const version = ++this.#version;
    const before = this.#lines.slice(first, end);
    const after = (content.toString("latin1", from, to).match(/[^\n]*\n|[^\n]+/g) ?? []).map(
      (text): Line<Credit> => ({
        key: text.replace(/^\xef\xbb\xbf|[ \t-\r]+/g, ""),
        bytes: text.length,
        credit,
        version,
      }),
    );
    for (const [removed, added] of inheritUnchanged(before, after)) {
      if (inheritRewrapped(removed, added)) continue;
      for (const line of revival === "never" ? [] : added) {
        const old = this.#removed.get(line.key);
        if (old && (revival === "always" || line.key.length >= DISTINCTIVE_LENGTH)) inherit(line, old);
      }
      for (const line of removed) this.#removed.set(line.key, line);
    }
    this.#lines = this.#lines.slice(0, first).concat(after, this.#lines.slice(end));
    this.#content = content;
  }

  /** Most versions differ in a few lines, so the rest is compared as bytes and never split. */
  #changedRange(next: Buffer): { first: number; end: number; from: number; to: number } {
    const [old, lines] = [this.#content, this.#lines];
    const shorter = Math.min(old.length, next.length);
    const sameStart = longestRun(shorter, (low, high) => old.compare(next, low, high, low, high) === 0);
    let [first, from] = [0, 0];
    for (
      let line = lines[0];
      line && from + line.bytes <= sameStart && old[from + line.bytes - 1] === LINE_FEED;
      line = lines[++first]
    ) {
      from += line.bytes;
    }
    const sameEnd = longestRun(
      shorter - from,
      (low, high) =>
        old.compare(next, next.length - high, next.length - low, old.length - high, old.length - low) === 0,
    );
    let [end, kept] = [lines.length, 0];
    // The line feed before a line must be shared too.
    for (let line = lines[end - 1]; line && kept + line.bytes < sameEnd; line = lines[--end - 1]) kept += line.bytes;
    return { first, end, from, to: next.length - kept };
  }
}

/** The greatest length up to `most` over which `agrees` holds, by halving. */
function longestRun(most: number, agrees: (from: number, to: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (agrees(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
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
