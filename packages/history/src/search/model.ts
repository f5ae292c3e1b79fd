import type { IndexProgress, RecordedTurn } from "../model.js";

/** In the order of the index's columns, with the weight of a match in each. */
export const FIELD_WEIGHTS = { prompt: 4, intent: 4, reply: 2, path: 3, command: 1.5, added: 1 } as const;

export type Field = keyof typeof FIELD_WEIGHTS;
export type TurnText = Record<Field, string>;

/** A turn that was recorded elsewhere, such as one pulled from a teammate. */
export interface SharedTurn {
  /** Changes whenever its content does. */
  key: string;
  /** How the user opens it. */
  locator: string;
  publisher: string;
  sessionId: string;
  number: number;
  adapter?: string | undefined;
  model?: string | undefined;
  startedAt: string;
  /** Paths are one to a line. */
  text: Partial<TurnText>;
}

/** Only the turns whose keys the index lacks are loaded. */
export interface SharedSource {
  keys(): string[] | Promise<string[]>;
  load(keys: string[]): SharedTurn[] | Promise<SharedTurn[]>;
}

/** Compares texts by meaning. */
export interface Embedder {
  /** From -1 to 1, for each text. */
  similarities(query: string, texts: string[]): number[];
}

export interface SearchOptions {
  /** Default: 20. 0 is no limit. */
  limit?: number | undefined;
  /** Full ids. */
  sessionIds?: string[] | undefined;
  /** The start of an adapter's name, such as `claude`. */
  agent?: string | undefined;
  /** Turns that touched any of these files or folders, given from the workspace root. */
  paths?: string[] | undefined;
  since?: Date | undefined;
  /** Exclusive. */
  until?: Date | undefined;
  allWorktrees?: boolean | undefined;
  /** Without it, no shared turn is found. */
  shared?: SharedSource | undefined;
  /** Adds matches by meaning, below those by keyword. */
  embedder?: Embedder | undefined;
  onProgress?: ((progress: IndexProgress) => void) | undefined;
}

export interface Snippet {
  field: Field;
  text: string;
  /** Where in `text` the query's words are. */
  highlights: [start: number, end: number][];
}

export interface Match {
  kind: "keyword" | "semantic" | "both";
  /** How much of the query was found as keywords. */
  words: "all" | "some" | "parts" | "none";
  /** Higher is better, among matches with the same `words`. */
  score: number;
  similarity?: number | undefined;
}

export type SearchHit = { match: Match; paths: string[]; snippet: Snippet | undefined; time: string } & (
  | { turn: RecordedTurn; shared?: undefined }
  | { shared: SharedTurn; turn?: undefined }
);

const TIERS: Match["words"][] = ["all", "some", "parts", "none"];

/** Best first. It also ranks the hits of several projects together. */
export function compareHits(left: Pick<SearchHit, "match" | "time">, right: Pick<SearchHit, "match" | "time">): number {
  const tier = TIERS.indexOf(left.match.words) - TIERS.indexOf(right.match.words);
  return (
    tier || right.match.score - left.match.score || Number(left.time < right.time) - Number(left.time > right.time)
  );
}
