import type { Current, Stage } from "@turritopsis/stage-store";
import { type Field, TEXT_FIELDS } from "./fields.js";
import { type BestPassage, bestPassage, readingsByTerm, snippetOf } from "./passages.js";
import { type Concept, queryConcepts, type Reading } from "./query-concepts.js";
import { eraOf, questionKinds } from "./question-kinds.js";
import { type IndexedStage, isNamedFor, type StageIndex } from "./stage-index.js";

export interface FieldMatch {
  field: Field;
  score: number;
  /** The question's words found there. `a → b` is a synonym or a repaired spelling. */
  terms: string[];
}

export interface RankedResult {
  stage_id: string;
  title: string;
  current: string;
  /** The sum of the scores in `matched`. */
  score: number;
  status: string;
  authority: string;
  summary: string;
  matched: FieldMatch[];
  snippet: string;
}

export interface RankedQuery {
  query: string;
  projectTitle: string;
  current: Current | undefined;
  limit: number;
}

interface Candidate extends BestPassage {
  indexed: IndexedStage;
  score: number;
  /** What the Stage's type, and being named by its id, are worth. */
  typeScore: number;
  idScore: number;
  /** Scales the whole score, for a historical Stage or an overview. */
  factor: number;
}

export const MAX_RANKED = 20;
/** BM25's k1: the weighted frequency at which a term reaches half of its worth. */
const SATURATION = 1.5;
const CLOSENESS = 0.45;
/** An overview mentions every topic and answers few of them. */
const OVERVIEW = 0.65;
const HISTORICAL = { past: 1.25, reasons: 0.9, present: 0.6 };
/** A current Stage with this share of a historical one's score goes ahead of it. */
const CONTENDER = 0.25;

export function rankedSearch(index: StageIndex, { query, projectTitle, current, limit }: RankedQuery): RankedResult[] {
  const concepts = queryConcepts(query, index);
  const wordScores = scoreWords(index, concepts);
  const kinds = new Map<string, number>(questionKinds(query, projectTitle).map((kind) => [kind.type, kind.strength]));
  const era = eraOf(query);
  const rareWord = index.rarity(1);

  const candidates: Candidate[] = [];
  for (const indexed of index.slots) {
    if (!indexed || (current && indexed.stage.current !== current)) continue;
    const words = wordScores[indexed.slot] ?? 0;
    const strength = kinds.get(indexed.type) ?? 0;
    // Only a question that names the type outright finds a Stage which shares no word with it.
    const typeScore = words > 0 || strength >= 1 ? strength * rareWord : 0;
    const idScore = indexed.stage.id === query ? 20 * rareWord : 0;
    const isPassingMention = indexed.type === "orientation" && strength === 0;
    const factor = indexed.historical ? HISTORICAL[era] : isPassingMention ? OVERVIEW : 1;
    const score = (words + typeScore + idScore) * factor;
    if (score > 0)
      keepBest(candidates, { indexed, score, typeScore, idScore, factor, closeness: 0, passage: undefined });
  }

  const byTerm = readingsByTerm(concepts);
  for (const candidate of candidates) {
    Object.assign(candidate, bestPassage(candidate.indexed, byTerm));
    candidate.score += CLOSENESS * candidate.closeness * candidate.factor;
  }
  if (era === "present") putCurrentFirst(index, candidates, concepts);
  return candidates
    .sort(byRank)
    .slice(0, limit)
    .map((candidate) => {
      const snippet = snippetOf(candidate.indexed, candidate.passage, byTerm);
      return describe(candidate.indexed.stage, candidate.score, explain(index, candidate, concepts), snippet);
    });
}

function scoreWords(index: StageIndex, concepts: Concept[]): Float64Array {
  const scores = new Float64Array(index.slots.length);
  const best = new Float64Array(index.slots.length);
  for (const { readings } of concepts) {
    best.fill(0);
    for (const reading of readings) {
      const { slots, hits } = reading.postings;
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] as number;
        const hit = hits[at] as number;
        const score = worth(reading, hit, index.frequency(index.slots[slot] as IndexedStage, hit));
        const gain = score - (best[slot] as number);
        if (gain <= 0) continue;
        best[slot] = score;
        scores[slot] = (scores[slot] as number) + gain;
      }
    }
  }
  return scores;
}

function worth({ value, namedValue }: Reading, hits: number, frequency: number): number {
  return ((isNamedFor(hits) ? namedValue : value) * frequency * (SATURATION + 1)) / (frequency + SATURATION);
}

/** A retired design often describes a task in the very words of the question. It must not pass for the answer. */
function putCurrentFirst(index: StageIndex, candidates: Candidate[], concepts: Concept[]): void {
  const bestCurrent = Math.max(0, ...candidates.map(({ indexed, score }) => (indexed.historical ? 0 : score)));
  // Identifiers that no current Stage has can only be answered from the past.
  const onlyInThePast = concepts
    .flatMap(({ kind, readings }) => (kind === "identifier" ? readings.slice(0, 1) : []))
    .filter(({ postings }) => postings.slots.every((slot) => index.slots[slot]?.historical));
  let ceiling = bestCurrent;
  for (const candidate of candidates.sort(byRank)) {
    const { indexed, score, factor, idScore } = candidate;
    if (!indexed.historical) continue;
    let scale = 1;
    if (idScore > 0 || onlyInThePast.some(({ postings }) => postings.slots.includes(indexed.slot))) scale = 1 / factor;
    else if (bestCurrent >= (CONTENDER * score) / factor) {
      ceiling *= 0.95;
      scale = Math.min(1, ceiling / score);
    }
    candidate.score *= scale;
    candidate.factor *= scale;
  }
}

function byRank(a: Candidate, b: Candidate): number {
  return b.score - a.score || (a.indexed.stage.id < b.indexed.stage.id ? -1 : 1);
}

/** Keeps the best candidates in order, without sorting them all. */
function keepBest(best: Candidate[], candidate: Candidate): void {
  const place = best.findLastIndex((other) => byRank(other, candidate) < 0) + 1;
  if (place >= MAX_RANKED) return;
  best.splice(place, 0, candidate);
  if (best.length > MAX_RANKED) best.pop();
}

/** Shares a Stage's score out among the fields that earned it. */
function explain(index: StageIndex, candidate: Candidate, concepts: Concept[]): FieldMatch[] {
  const { indexed, factor } = candidate;
  const matches = new Map<Field, FieldMatch>();
  const credit = (field: Field, score: number, label?: string): void => {
    if (!score) return;
    const match = matches.get(field) ?? { field, score: 0, terms: [] };
    match.score += score * factor;
    if (label && match.terms.length < 8 && !match.terms.includes(label)) match.terms.push(label);
    matches.set(field, match);
  };
  for (const { readings, kind } of concepts) {
    const scored = readings.map((reading) => {
      const shares: number[] = [];
      const hits = reading.postings.hits[reading.postings.slots.indexOf(indexed.slot)] ?? 0;
      const frequency = index.frequency(indexed, hits, shares);
      return { label: reading.label, shares, frequency, score: worth(reading, hits, frequency) };
    });
    const { label, shares, frequency, score } = scored.reduce((a, b) => (b.score > a.score ? b : a));
    const shown = kind === "character" && concepts.length > 1 ? undefined : label;
    for (const [at, field] of TEXT_FIELDS.entries()) credit(field, (score * (shares[at] ?? 0)) / frequency, shown);
  }
  credit("stage_id", candidate.idScore, indexed.stage.id);
  credit("type", candidate.typeScore, indexed.type);
  credit("body", CLOSENESS * candidate.closeness);
  return [...matches.values()]
    .sort((a, b) => b.score - a.score)
    .map((match) => ({ ...match, score: round(match.score) }));
}

function describe(stage: Stage, score: number, matched: FieldMatch[], snippet: string): RankedResult {
  const { status, authority, summary } = stage.metadata;
  const { id, title, current } = stage;
  return {
    stage_id: id,
    title,
    current: current.id,
    score: round(score),
    status,
    authority,
    summary,
    matched,
    snippet,
  };
}

function round(score: number): number {
  return Math.max(0.01, Math.round(score * 100) / 100);
}
