import { type Field, TEXT_FIELDS } from "./fields.js";
import type { Concept, Reading } from "./query-concepts.js";
import { type IndexedStage, isNamedFor, type StageIndex } from "./stage-index.js";

/** BM25's k1: the weighted frequency at which a term reaches half of its worth. */
const SATURATION = 2;
/** What the second-best reading of a word adds: two synonyms make a chance match less likely than one. */
const SECOND_READING = 0.3;

/** What the question's words are worth in each Stage, by slot. */
export function scoreWords(index: StageIndex, concepts: Concept[]): Float64Array {
  const bySlot = (): Float64Array => new Float64Array(index.slots.length);
  const [scores, best, second] = [bySlot(), bySlot(), bySlot()];
  for (const { readings } of concepts) {
    for (const reading of readings) {
      const { slots, hits } = reading.postings;
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] as number;
        const hit = hits[at] as number;
        const score = worth(reading, hit, index.frequency(slot, hit));
        second[slot] = Math.max(second[slot] as number, Math.min(best[slot] as number, score));
        best[slot] = Math.max(best[slot] as number, score);
      }
    }
    for (let slot = 0; slot < scores.length; slot++) {
      scores[slot] = (scores[slot] as number) + (best[slot] as number) + SECOND_READING * (second[slot] as number);
      best[slot] = second[slot] = 0;
    }
  }
  return scores;
}

/** One Stage's word score again, shared out among the fields that earned it. */
export function wordShares(
  index: StageIndex,
  indexed: IndexedStage,
  concepts: Concept[],
): { field: Field; score: number; label?: string }[] {
  return concepts.flatMap(({ readings, kind }) => {
    const found = readings.flatMap((reading) => {
      const hits = reading.postings.hits[reading.postings.slots.indexOf(indexed.slot)];
      if (!hits) return [];
      const shares: number[] = [];
      const frequency = index.frequency(indexed.slot, hits, shares);
      return { label: reading.label, shares, frequency, score: worth(reading, hits, frequency) };
    });
    const [best, second] = found.sort((a, b) => b.score - a.score);
    // Single characters of a longer question would only crowd the explanation.
    const isNamed = kind !== "character" || concepts.length === 1;
    return [best, second && { ...second, score: SECOND_READING * second.score }].flatMap((reading) =>
      TEXT_FIELDS.flatMap((field, at) => {
        const share = reading?.shares[at];
        return share
          ? { field, score: (reading.score * share) / reading.frequency, ...(isNamed && { label: reading.label }) }
          : [];
      }),
    );
  });
}

function worth({ value, namedValue }: Reading, hits: number, frequency: number): number {
  return ((isNamedFor(hits) ? namedValue : value) * frequency * (SATURATION + 1)) / (frequency + SATURATION);
}
