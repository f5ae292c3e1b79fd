import { AppError } from "@turnal/platform";
import { type Snapshot, unknownId } from "@turritopsis/stage-store";
import { MAX_RANKED } from "./candidate.js";
import { type ExactResult, exactSearch } from "./exact-search.js";
import { type RankedResult, rankedSearch } from "./ranked-search.js";
import { StageIndex } from "./stage-index.js";

export const MATCH_MODES = ["semantic", "exact"] as const;
export type MatchMode = (typeof MATCH_MODES)[number];

export interface SearchRequest {
  query: string;
  /** Default: `semantic`. */
  match?: MatchMode | undefined;
  /** Search only this Current. */
  current?: string | undefined;
  /** Exact mode: search only this Stage. */
  stageId?: string | undefined;
  /** Exact mode: lines around each hit, from 0 to 5. Default: 2. */
  context?: number | undefined;
  /** From 1 to 20, or to 30 in exact mode. Default: 8. */
  limit?: number | undefined;
  /** Exact mode. */
  caseSensitive?: boolean | undefined;
}

export type SearchResults =
  | { query: string; match: "semantic"; count: number; results: RankedResult[] }
  | { query: string; match: "exact"; count: number; results: ExactResult[]; truncated?: true; note?: string };

const MAX_QUERY_LENGTH = 4000;
const MAX_EXACT = 30;
const MAX_CONTEXT = 5;

/** Searches snapshots of one store. Keep it between calls: its index is updated, not rebuilt. */
export class StageSearch {
  readonly #index = new StageIndex();

  search(snapshot: Snapshot, request: SearchRequest): SearchResults {
    const query = checkedQuery(request);
    const current = request.current ? snapshot.current(request.current) : undefined;
    const { limit = 8, context = 2, caseSensitive = false } = request;
    if (request.match !== "exact") {
      this.#index.follow(snapshot);
      const projectTitle = snapshot.title;
      const results = rankedSearch(this.#index, { query, projectTitle, current, limit: clamp(limit, 1, MAX_RANKED) });
      return { query, match: "semantic", count: results.length, results };
    }

    if (request.stageId && !snapshot.stages.has(request.stageId)) {
      const { message, hint } = unknownId("stage", request.stageId, snapshot.stages.keys());
      return { query, match: "exact", count: 0, results: [], note: `${message}. ${hint}` };
    }
    const stages = request.stageId ? [snapshot.stage(request.stageId)] : [...snapshot.stages.values()];
    const inScope = stages.filter((stage) => !current || stage.current === current);
    const results: ExactResult[] = [];
    for (const result of exactSearch(inScope, { query, caseSensitive, context: clamp(context, 0, MAX_CONTEXT) })) {
      const count = results.length;
      if (count === clamp(limit, 1, MAX_EXACT)) return { query, match: "exact", count, results, truncated: true };
      results.push(result);
    }
    return { query, match: "exact", count: results.length, results };
  }
}

function checkedQuery({ query: typed, match, stageId }: SearchRequest): string {
  const query = typed.trim();
  const refuse = (message: string, hint: string): never => {
    throw new AppError("invalid-input", message, { hint });
  };
  if (!query) refuse("The query is empty.", "Give a question or a few words.");
  if (query.length > MAX_QUERY_LENGTH) {
    refuse(
      `The query is longer than the limit of ${MAX_QUERY_LENGTH} characters.`,
      "Search for its most telling line.",
    );
  }
  if (match === "exact" && /[\r\n]/.test(query)) refuse("An exact search matches within one line.", "Give one line.");
  if (match !== "exact" && stageId) {
    refuse("Only an exact search can be limited to one Stage.", "Set match to exact, or leave out the Stage id.");
  }
  return query;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, Math.trunc(value) || 0));
}
