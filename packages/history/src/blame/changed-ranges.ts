/** Old lines `first` up to `end` became the bytes `from` up to `to` of the new version. */
export interface ChangedRange {
  first: number;
  end: number;
  from: number;
  to: number;
}

const LINE_FEED = 0x0a;
const ANCHOR_LINES = 8;
/** An anchor that has shifted by more than the change in size explains may be a block that was moved. */
const ANCHOR_DRIFT_BYTES = 256;

/**
 * Most versions of a file differ in a few places. This finds them by comparing bytes, so that only they have to be
 * split into lines and compared one by one. `starts` has the offset of each old line, and then the old length.
 */
export function changedRanges(old: Buffer, starts: Uint32Array, next: Buffer): ChangedRange[] {
  const startOf = (line: number): number => starts[line] as number;
  const ranges: ChangedRange[] = [];
  const visit = ({ first, end, from, to }: ChangedRange): void => {
    const [oldFrom, oldTo] = [startOf(first), startOf(end)];
    const leading = longestRun(end - first, (low, high) => {
      const [start, stop] = [startOf(first + low), startOf(first + high)];
      const shift = from - oldFrom;
      return (
        stop + shift <= to &&
        old[stop - 1] === LINE_FEED &&
        old.compare(next, start + shift, stop + shift, start, stop) === 0
      );
    });
    const head = { first: first + leading, from: from + startOf(first + leading) - oldFrom };
    const trailing = longestRun(end - head.first, (low, high) => {
      const [start, stop] = [startOf(end - high), startOf(end - low)];
      const shift = to - oldTo;
      const beginsLine =
        start + shift === head.from || (start + shift > head.from && next[start + shift - 1] === LINE_FEED);
      return beginsLine && old.compare(next, start + shift, stop + shift, start, stop) === 0;
    });
    const range = { ...head, end: end - trailing, to: to - (oldTo - startOf(end - trailing)) };
    const anchor = findAnchor(range);
    if (anchor) {
      visit({ ...range, end: anchor.line, to: anchor.at });
      visit({ ...range, first: anchor.line, from: anchor.at });
    } else if (range.first < range.end || range.from < range.to) ranges.push(range);
  };

  /** Some lines from the middle that stand once in each version, at about the same place. */
  const findAnchor = ({ first, end, from, to }: ChangedRange): { line: number; at: number } | undefined => {
    if (end - first < ANCHOR_LINES * 4) return undefined;
    const [before, after] = [old.subarray(startOf(first), startOf(end)), next.subarray(from, to)];
    const growth = after.length - before.length;
    for (const share of [0.5, 0.3, 0.7]) {
      const line = first + Math.floor((end - first) * share);
      // With the line feed before it, so that it can only match whole lines.
      const block = old.subarray(startOf(line) - 1, startOf(line + ANCHOR_LINES));
      const [was, is] = [onlyPlace(before, block), onlyPlace(after, block)];
      const isNear =
        is - was >= Math.min(0, growth) - ANCHOR_DRIFT_BYTES && is - was <= Math.max(0, growth) + ANCHOR_DRIFT_BYTES;
      if (was >= 0 && is >= 0 && isNear) return { line, at: from + is + 1 };
    }
    return undefined;
  };

  visit({ first: 0, end: starts.length - 1, from: 0, to: next.length });
  return ranges;
}

function onlyPlace(bytes: Buffer, block: Buffer): number {
  const at = bytes.indexOf(block);
  return at >= 0 && !bytes.includes(block, at + 1) ? at : -1;
}

/** The greatest count up to `most` over which `agrees` holds, by halving. */
function longestRun(most: number, agrees: (from: number, to: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (agrees(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
