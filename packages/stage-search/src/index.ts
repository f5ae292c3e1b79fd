export type { ExactResult } from "./exact-search.js";
export type { Field } from "./fields.js";
export type { FieldMatch, RankedResult } from "./ranked-search.js";
export { MATCH_MODES, type MatchMode, type SearchRequest, type SearchResults, StageSearch } from "./stage-search.js";
