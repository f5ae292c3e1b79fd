import { clip, type Stage, sliceWhole } from "@turritopsis/stage-store";
import { contentLines } from "./fields.js";
import { visitTerms } from "./lexicon.js";
import type { Concept, Reading } from "./query-concepts.js";
import type { IndexedStage } from "./stage-index.js";

/** One sentence, list item or line of code. */
export interface Passage {
  start: number;
  end: number;
  terms: string[];
}

export interface BestPassage {
  /** What the question's words are worth for standing together, beyond what the best is worth alone. */
  closeness: number;
  passage: Passage | undefined;
}

const SENTENCE = /.{1,600}?(?:[.!?](?=\s)|[。！？]|$)|.{1,600}/gs;
const NEXT_SENTENCE = 0.5;
const SNIPPET_LENGTH = 180;
const SNIPPET_LEAD = 50;

export type ReadingsByTerm = Map<string, { concept: number; reading: Reading }[]>;

export function readingsByTerm(concepts: Concept[]): ReadingsByTerm {
  const byTerm: ReadingsByTerm = new Map();
  concepts.forEach(({ readings }, concept) => {
    for (const reading of readings.filter(({ value }) => value > 0)) {
      byTerm.set(reading.postings.text, [...(byTerm.get(reading.postings.text) ?? []), { concept, reading }]);
    }
  });
  return byTerm;
}

/** A question about a detail is answered in a sentence or two, so words count for more when they stand together. */
export function bestPassage(indexed: IndexedStage, byTerm: ReadingsByTerm): BestPassage {
  indexed.passages ??= splitPassages(indexed.stage);
  const best: BestPassage = { closeness: 0, passage: undefined };
  let bestOwn = 0;
  let previous = new Map<number, number>();
  for (const passage of indexed.passages) {
    const found = new Map<number, number>();
    for (const term of passage.terms) {
      for (const { concept, reading } of byTerm.get(term) ?? []) {
        found.set(concept, Math.max(found.get(concept) ?? 0, reading.value));
      }
    }
    if (found.size > 0) {
      const own = sum(found.values());
      if (own > bestOwn) [bestOwn, best.passage] = [own, passage];
      best.closeness = Math.max(best.closeness, together(found, previous), together(previous, found));
    }
    previous = found;
  }
  return best;
}

/** The text around the first matching word of a passage, or else the start of the Stage's own text. */
export function snippetOf(indexed: IndexedStage, passage: Passage | undefined, byTerm: ReadingsByTerm): string {
  const { body, metadata } = indexed.stage;
  indexed.passages ??= splitPassages(indexed.stage);
  const shown = passage ?? indexed.passages[0];
  if (!shown) return clip(metadata.summary, SNIPPET_LENGTH);
  let hit: number | undefined;
  visitTerms(body.slice(shown.start, shown.end), ({ text }, start) => {
    if (byTerm.has(text)) hit ??= shown.start + start;
  });
  const from = Math.max(shown.start, (hit ?? 0) - SNIPPET_LEAD);
  const text = sliceWhole(body, from, from + SNIPPET_LENGTH).replace(/\s+/g, " ");
  return `${from > 0 ? "..." : ""}${text.trim()}${from + SNIPPET_LENGTH < body.trimEnd().length ? "..." : ""}`;
}

function together(found: Map<number, number>, neighbour: Map<number, number>): number {
  const values = [...found.values()];
  for (const [concept, value] of neighbour) if (!found.has(concept)) values.push(value * NEXT_SENTENCE);
  return sum(values) - Math.max(0, ...values);
}

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

function splitPassages(stage: Stage): Passage[] {
  return contentLines(stage).flatMap((line) =>
    line.heading
      ? []
      : [...line.text.matchAll(SENTENCE)].map(({ 0: sentence, index }) => {
          const terms: string[] = [];
          visitTerms(sentence, (term) => {
            if (term.kind !== "character") terms.push(term.text);
          });
          return { start: line.start + index, end: line.start + index + sentence.length, terms };
        }),
  );
}
