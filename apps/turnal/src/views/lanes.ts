/** When a session was at work. Times are ISO strings, which sort as text. */
export interface Span {
  id: string;
  start: string;
  end: string;
}

export interface Lanes {
  laneOf: Map<string, number>;
  count: number;
  /** The sessions that share the last lane, where no line connects their turns. */
  overflow: Set<string>;
}

/** Sessions that do not overlap share a lane. Past `maxLanes` (0 for no limit), the most recent keep theirs. */
export function assignLanes(spans: Span[], maxLanes: number): Lanes {
  const unbounded = pack(
    spans.toSorted((left, right) => (left.start < right.start ? -1 : 1)),
    Number.POSITIVE_INFINITY,
  );
  if (maxLanes === 0 || unbounded.count <= maxLanes) return unbounded;
  return pack(
    spans.toSorted((left, right) => (left.end < right.end ? 1 : -1)),
    maxLanes - 1,
  );
}

/** The spans come in order of time, one way or the other, so each can clash only with the last in a lane. */
function pack(spans: Span[], ownLanes: number): Lanes {
  const lastInLane: Span[] = [];
  const laneOf = new Map<string, number>();
  const overflow = new Set<string>();
  for (const span of spans) {
    const free = lastInLane.findIndex((other) => other.end <= span.start || span.end <= other.start);
    const lane = free < 0 ? lastInLane.length : free;
    if (lane < ownLanes) lastInLane[lane] = span;
    else overflow.add(span.id);
    laneOf.set(span.id, lane);
  }
  return { laneOf, count: lastInLane.length + Math.min(overflow.size, 1), overflow };
}
