import { readSync } from "node:fs";

export interface Line {
  /** Without the line feed. */
  bytes: Buffer;
  start: number;
  /** The offset after the line feed. */
  end: number;
}

const LINE_FEED = 0x0a;

export function readRange(fd: number, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(fd, bytes, 0, length, start));
}

/** The whole lines between two offsets. Bytes after the last line feed are a torn or unfinished write. */
export function* linesForward(fd: number, from: number, to: number): Generator<Line> {
  for (let start = from, window = 1 << 18; start < to; ) {
    const chunk = readRange(fd, start, Math.min(window, to - start));
    let at = 0;
    for (let feed = chunk.indexOf(LINE_FEED); feed >= 0; feed = chunk.indexOf(LINE_FEED, at)) {
      yield { bytes: chunk.subarray(at, feed), start: start + at, end: start + feed + 1 };
      at = feed + 1;
    }
    if (chunk.length < window) return;
    if (at === 0) window *= 2;
    start += at;
  }
}

/** The whole lines before `to`, last first. */
export function* linesBackward(fd: number, to: number): Generator<Line> {
  for (let end = to, window = 1 << 16; end > 0; ) {
    const start = Math.max(0, end - window);
    const chunk = readRange(fd, start, end - start);
    const endBefore = end;
    for (let feed = chunk.lastIndexOf(LINE_FEED); feed >= 0; ) {
      const previous = feed === 0 ? -1 : chunk.lastIndexOf(LINE_FEED, feed - 1);
      if (previous < 0 && start > 0) break;
      yield { bytes: chunk.subarray(previous + 1, feed), start: start + previous + 1, end: start + feed + 1 };
      end = start + previous + 1;
      feed = previous;
    }
    if (start === 0) return;
    if (end === endBefore) window *= 2;
  }
}
