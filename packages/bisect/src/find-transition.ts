export type Transition =
  { kind: "found"; lastGood: number; firstBad: number } | { kind: "good-fails" } | { kind: "bad-passes" };

/**
 * The search alone. It yields the index of each state to try, and is told whether that passes. Both ends are tried
 * first, no state is tried twice, and the two states of the result are neighbours that were both tried.
 */
export function* findTransition(states: number): Generator<number, Transition, boolean> {
  let [lastGood, firstBad] = [0, states - 1];
  if (!(yield lastGood)) return { kind: "good-fails" };
  if (firstBad === lastGood || (yield firstBad)) return { kind: "bad-passes" };
  while (firstBad - lastGood > 1) {
    const middle = (lastGood + firstBad) >>> 1;
    if (yield middle) lastGood = middle;
    else firstBad = middle;
  }
  return { kind: "found", lastGood, firstBad };
}

/** The most tries that `findTransition` can need. */
export function mostTries(states: number): number {
  return states < 2 ? 1 : 2 + Math.ceil(Math.log2(states - 1));
}
