import type { Snapshot, Stage } from "@turritopsis/stage-store";
import { FIELD_WEIGHTS, fieldTexts, TEXT_FIELDS } from "./fields.js";
import { visitTerms } from "./lexicon.js";
import type { Passage } from "./passages.js";
import { isHistorical, typeOf } from "./question-kinds.js";

/** Where one term occurs. */
export interface Postings {
  readonly text: string;
  /** How the term was first seen written. */
  readonly spelling: string;
  /** The slots of the Stages that have the term. */
  readonly slots: number[];
  /** For each slot: one bit per field that has the term, and above those its count in the body. */
  readonly hits: number[];
  /** How many of those Stages are named for the term. */
  named: number;
}

export interface IndexedStage {
  readonly stage: Stage;
  readonly slot: number;
  readonly type: string;
  readonly historical: boolean;
  /** The number of words in each field. */
  readonly lengths: number[];
  readonly terms: Postings[];
  /** Split on first use. */
  passages?: Passage[];
}

const BODY = TEXT_FIELDS.indexOf("body");
const FIELD_COUNT = TEXT_FIELDS.length;
const BODY_HIT = 1 << BODY;
const WEIGHTS = Object.values(FIELD_WEIGHTS);
/** How much a field's length dilutes its terms: 0 is not at all, and 1 in full. */
const LENGTH_EFFECT = 0.6;

/** Whether a Stage has the term in its id, hints, title or authority, and so is about it. */
export function isNamedFor(hits: number): boolean {
  return (hits & 0b1111) !== 0;
}

/** An inverted index that follows a store. Only Stages that changed are analysed again. */
export class StageIndex {
  readonly terms = new Map<string, Postings>();
  /** The terms that are spelt with letters alone, by their first. Misspellings are looked for among these. */
  readonly wordsByInitial = new Map<string, Set<Postings>>();
  readonly slots: (IndexedStage | undefined)[] = [];
  readonly #freeSlots: number[] = [];
  readonly #byId = new Map<string, IndexedStage>();
  readonly #totalLengths = TEXT_FIELDS.map(() => 0);
  readonly #filledFields = TEXT_FIELDS.map(() => 0);
  #weights = new Float64Array(0);
  #snapshot: Snapshot | undefined;

  get size(): number {
    return this.#byId.size;
  }

  follow(snapshot: Snapshot): void {
    if (snapshot === this.#snapshot) return;
    for (const [id, indexed] of this.#byId) if (snapshot.stages.get(id) !== indexed.stage) this.#remove(indexed);
    for (const [id, stage] of snapshot.stages) if (!this.#byId.has(id) && !stage.isEmpty) this.#add(stage);
    this.#weighFields();
    this.#snapshot = snapshot;
  }

  /** BM25's inverse document frequency. */
  rarity(stageCount: number): number {
    return Math.log(1 + (this.size - stageCount + 0.5) / (stageCount + 0.5));
  }

  /** A term's weighted frequency in one Stage. `byField` receives each field's share. */
  frequency(slot: number, hits: number, byField?: number[]): number {
    let total = 0;
    for (let rest = hits & (BODY_HIT - 1); rest !== 0; rest &= rest - 1) {
      const field = 31 - Math.clz32(rest & -rest);
      const share = this.#weights[slot * FIELD_COUNT + field] as number;
      if (byField) byField[field] = share;
      total += share;
    }
    const inBody = (hits >> BODY) * (this.#weights[slot * FIELD_COUNT + BODY] as number);
    if (byField) byField[BODY] = inBody;
    return total + inBody;
  }

  /** Works out what one occurrence counts for in each field of each Stage, given the usual length of that field. */
  #weighFields(): void {
    if (this.#weights.length < this.slots.length * FIELD_COUNT)
      this.#weights = new Float64Array(this.slots.length * FIELD_COUNT);
    WEIGHTS.forEach((weight, field) => {
      const usualLength = (this.#totalLengths[field] ?? 0) / (this.#filledFields[field] || 1) || 1;
      // Only the body gains from being short, so that the other fields keep their order.
      const leastDilution = field === BODY ? 0.7 : 1;
      for (const indexed of this.slots) {
        if (!indexed) continue;
        const dilution = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * (indexed.lengths[field] ?? 0)) / usualLength;
        this.#weights[indexed.slot * FIELD_COUNT + field] = weight / Math.max(dilution, leastDilution);
      }
    });
  }

  #add(stage: Stage): void {
    const slot = this.#freeSlots.pop() ?? this.slots.length;
    const texts = fieldTexts(stage);
    const terms: Postings[] = [];
    const lengths = TEXT_FIELDS.map((name, field) => {
      let length = 0;
      let lastStart = -1;
      visitTerms(texts[name], ({ text, spelling }, start) => {
        let postings = this.terms.get(text);
        if (!postings) {
          postings = { text, spelling, slots: [], hits: [], named: 0 };
          this.terms.set(text, postings);
          if (/^[a-z]{3,40}$/.test(text)) this.#wordsLike(text).add(postings);
        }
        const { slots, hits } = postings;
        if (slots.length === 0 || slots[slots.length - 1] !== slot) {
          slots.push(slot);
          hits.push(0);
          terms.push(postings);
        }
        const earlier = hits[hits.length - 1] ?? 0;
        hits[hits.length - 1] = field === BODY ? Math.min(earlier + BODY_HIT, 0x3fffffff) : earlier | (1 << field);
        if (start > lastStart) length++;
        lastStart = start;
      });
      return length;
    });
    for (const postings of terms) if (isNamedFor(postings.hits.at(-1) ?? 0)) postings.named++;
    const indexed = { stage, slot, type: typeOf(stage), historical: isHistorical(stage), lengths, terms };
    this.slots[slot] = indexed;
    this.#byId.set(stage.id, indexed);
    this.#countLengths(lengths, 1);
  }

  #remove({ stage, slot, terms, lengths }: IndexedStage): void {
    for (const postings of terms) {
      const { text, slots, hits } = postings;
      const at = slots.indexOf(slot);
      if (isNamedFor(hits[at] ?? 0)) postings.named--;
      slots.splice(at, 1);
      hits.splice(at, 1);
      if (slots.length > 0) continue;
      this.terms.delete(text);
      this.wordsByInitial.get(text.charAt(0))?.delete(postings);
    }
    this.slots[slot] = undefined;
    this.#freeSlots.push(slot);
    this.#byId.delete(stage.id);
    this.#countLengths(lengths, -1);
  }

  #wordsLike(text: string): Set<Postings> {
    const words = this.wordsByInitial.get(text.charAt(0)) ?? new Set();
    this.wordsByInitial.set(text.charAt(0), words);
    return words;
  }

  #countLengths(lengths: number[], sign: 1 | -1): void {
    lengths.forEach((length, field) => {
      this.#totalLengths[field] = (this.#totalLengths[field] ?? 0) + sign * length;
      this.#filledFields[field] = (this.#filledFields[field] ?? 0) + sign * Math.sign(length);
    });
  }
}
