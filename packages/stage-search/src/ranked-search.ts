import type { Current } from "@turritopsis/stage-store";
import { byRank, type Candidate, keepBest, scoreOf } from "./candidate.js";
import { putCurrentFirst } from "./current-first.js";
import type { Field } from "./fields.js";
import { bestPassage, readingsByTerm, snippetOf } from "./passages.js";
import { type Concept, queryConcepts } from "./query-concepts.js";
import { eraOf, questionKinds } from "./question-kinds.js";
import type { IndexedStage, StageIndex } from "./stage-index.js";
import { scoreWords, wordShares } from "./word-scores.js";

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

const CLOSENESS = 0.45;
/** An overview mentions every topic and answers few of them. */
const OVERVIEW = 0.65;
const HISTORICAL = { past: 1.4, reasons: 0.9, present: 0.6 };

export function rankedSearch(index: StageIndex, { query, projectTitle, current, limit }: RankedQuery): RankedResult[] {
  const concepts = queryConcepts(query, index);
  const scores = scoreWords(index, concepts);
  const kinds = new Map<string, number>(questionKinds(query, projectTitle).map((kind) => [kind.type, kind.strength]));
  const era = eraOf(query);
  const rareWord = index.rarity(1);

  const admit = (indexed: IndexedStage): Candidate | undefined => {
    const { stage, slot, type, historical } = indexed;
    if (current && stage.current !== current) return undefined;
    const words = scores[slot] ?? 0;
    const strength = kinds.get(type) ?? 0;
    const bonuses: Candidate["bonuses"] = [];
    // Only a question that names the type outright finds a Stage which shares no word with it.
    if (strength >= 1 || (strength > 0 && words > 0))
      bonuses.push({ field: "type", score: strength * rareWord, label: type });
    if (stage.id === query) bonuses.push({ field: "stage_id", score: 20 * rareWord, label: stage.id });
    const factor = historical ? HISTORICAL[era] : type === "orientation" && strength === 0 ? OVERVIEW : 1;
    return { indexed, words, bonuses, factor };
  };
  const candidates: Candidate[] = [];
  for (const indexed of index.slots) {
    const candidate = indexed && admit(indexed);
    if (candidate && scoreOf(candidate) > 0) keepBest(candidates, candidate);
  }

  const byTerm = readingsByTerm(concepts);
  for (const candidate of candidates) {
    const { closeness, passage } = bestPassage(candidate.indexed, byTerm);
    candidate.passage = passage;
    candidate.bonuses.push({ field: "body", score: CLOSENESS * closeness });
  }
  if (era === "present") putCurrentFirst(index, candidates, concepts, admit);

  return candidates
    .sort(byRank)
    .slice(0, limit)
    .map((candidate) => {
      const { id, title, current, metadata } = candidate.indexed.stage;
      const { status, authority, summary } = metadata;
      const [score, matched] = [round(scoreOf(candidate)), explain(index, candidate, concepts)];
      const snippet = snippetOf(candidate.indexed, candidate.passage, byTerm);
      return { stage_id: id, title, current: current.id, score, status, authority, summary, matched, snippet };
    });
}

function explain(index: StageIndex, { indexed, bonuses, factor }: Candidate, concepts: Concept[]): FieldMatch[] {
  const matches = new Map<Field, FieldMatch>();
  for (const { field, score, label } of [...wordShares(index, indexed, concepts), ...bonuses]) {
    if (score === 0) continue;
    const match = matches.get(field) ?? { field, score: 0, terms: [] };
    match.score += score * factor;
    if (label && match.terms.length < 6 && !match.terms.includes(label)) match.terms.push(label);
    matches.set(field, match);
  }
  return [...matches.values()]
    .sort((a, b) => b.score - a.score)
    .map((match) => ({ ...match, score: round(match.score) }));
}

function round(score: number): number {
  return Math.max(0.01, Math.round(score * 100) / 100);
}
