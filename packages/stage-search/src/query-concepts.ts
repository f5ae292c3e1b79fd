import type { Term, TermKind } from "@turritopsis/text-analysis";
import { informativeness } from "./common-words.js";
import { lexicon, visitTerms } from "./lexicon.js";
import { addRepairs } from "./repairs.js";
import type { Postings, StageIndex } from "./stage-index.js";

/** One way in which a Stage can have a word of the question. */
export interface Reading {
  postings: Postings;
  /** What a full match is worth: the term's rarity, less for a guess. */
  value: number;
  /** The same for a Stage that is named for the term. Many may mention a word that only one is about. */
  namedValue: number;
  /** `word` for the word itself, and `word → other` for a synonym or a repair. */
  label: string;
}

/** One word of the question. A Stage is scored on the best two readings that it has. */
export interface Concept {
  readings: Reading[];
  /** Where the word starts in the question. */
  start: number;
  kind: TermKind;
}

const KIND_WEIGHTS: Record<TermKind, number> = {
  identifier: 2,
  word: 1,
  part: 0.5,
  pair: 0.8,
  character: 0.3,
  stop: 1,
};
const SYNONYM = 0.55;
const TOPIC = 0.5;
const MAX_REPAIRS = 12;

export function queryConcepts(query: string, index: StageIndex): Concept[] {
  const terms = new Map<string, Term & { start: number }>();
  visitTerms(query, (term, start) => {
    if (!terms.has(term.text)) terms.set(term.text, { ...term, start });
  });
  const content = [...terms.values()].filter((term) => term.kind !== "stop");
  let repairs = 0;
  return (content.length > 0 ? content : [...terms.values()]).flatMap((term) => {
    const weight = KIND_WEIGHTS[term.kind] * informativeness(term.text);
    const guesses = new Map([[term.text, 1]]);
    const isWord = term.kind === "word" || term.kind === "identifier";
    if (isWord && !index.terms.has(term.text) && repairs++ < MAX_REPAIRS) addRepairs(term, index, guesses);
    for (const [text, confidence] of [...guesses]) {
      for (const synonym of lexicon().synonyms.get(text) ?? []) {
        // A word that the question has itself is not counted a second time.
        if (guesses.has(synonym) || terms.has(synonym)) continue;
        guesses.set(synonym, confidence * SYNONYM * informativeness(synonym));
      }
    }
    const readings = readingsOf(term, weight, guesses, index);
    return readings.length > 0 ? [{ readings, start: term.start, kind: term.kind }] : [];
  });
}

function readingsOf(term: Term, weight: number, guesses: Map<string, number>, index: StageIndex): Reading[] {
  const topics = lexicon().topics.get(term.text) ?? new Set();
  // A rare synonym of a common word says no more than the word itself.
  const own = index.terms.get(term.text);
  const rarity = (count: number, ownCount = 1): number => index.rarity(Math.max(1, count, ownCount));
  return [...new Set([...guesses.keys(), ...topics])].flatMap((text) => {
    const postings = index.terms.get(text);
    if (!postings) return [];
    const confidence = guesses.get(text) ?? 0;
    const anywhere = rarity(postings.slots.length, own?.slots.length);
    const asName = 0.35 * anywhere + 0.65 * rarity(postings.named, own?.named);
    return {
      postings,
      value: weight * confidence * anywhere,
      namedValue: weight * Math.max(confidence, topics.has(text) ? TOPIC : 0) * asName,
      label: text === term.text ? term.spelling : `${term.spelling} → ${postings.spelling}`,
    };
  });
}
