import type { Field } from "./fields.js";
import type { Passage } from "./passages.js";
import type { IndexedStage } from "./stage-index.js";

export const MAX_RANKED = 20;

/** A Stage on its way through the ranking. Its score is `(words + bonuses) * factor`. */
export interface Candidate {
  indexed: IndexedStage;
  words: number;
  /** What it earns besides its words, and where. */
  bonuses: { field: Field; score: number; label?: string }[];
  /** Other than 1 for a historical Stage or an overview. */
  factor: number;
  passage?: Passage | undefined;
}

export function scoreOf({ words, bonuses, factor }: Candidate): number {
  let sum = words;
  for (const bonus of bonuses) sum += bonus.score;
  return sum * factor;
}

export function byRank(a: Candidate, b: Candidate): number {
  return scoreOf(b) - scoreOf(a) || (a.indexed.stage.id < b.indexed.stage.id ? -1 : 1);
}

/** Keeps the best candidates in order, without sorting them all. */
export function keepBest(best: Candidate[], candidate: Candidate): void {
  const place = best.findLastIndex((other) => byRank(other, candidate) < 0) + 1;
  if (place >= MAX_RANKED) return;
  best.splice(place, 0, candidate);
  if (best.length > MAX_RANKED) best.pop();
}
