import type { JsonObject } from "./adapter.js";
import type { AgentEvent } from "./events.js";

/** One request to a model. The kinds of input do not overlap, but for `cacheWrite1h`. */
export interface TokenUsage {
  type: "usage";
  /** The same wherever this request is logged again, also in a fork. */
  id: string;
  model: string | undefined;
  /** Neither read from the cache nor written to it. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour. */
  cacheWrite1h?: number;
  /** With reasoning. */
  output: number;
  reasoning: number;
}

/** All that one row of a transcript said. */
export interface TranscriptRow {
  events: (AgentEvent | TokenUsage)[];
  /** RFC 3339, or epoch milliseconds. Default: that of the row before. */
  time?: string | number | undefined;
  providerTurnId?: string | undefined;
  /** For a subagent's row in its parent's transcript. */
  agentId?: string | undefined;
}

export interface TranscriptPlace {
  root: string;
  home: string;
  env: Record<string, string | undefined>;
  /** Set when only one session's transcripts are wanted. The path is the one that its hooks named. */
  session?: { id: string; transcriptPath: string | undefined } | undefined;
}

export interface TranscriptOwner {
  sessionId: string;
  /** Where the session was started. */
  cwd: string | undefined;
  /** Set if the transcript is a subagent's. */
  agentId?: string | undefined;
}

export interface TranscriptFiles {
  /** JSON Lines files, and folders to search for them. A last `*` stands for the rest of a name. */
  paths(place: TranscriptPlace): string[];
  /** Is given a file's first rows in turn, until it can tell whose the file is. */
  identify(row: unknown, path: string, place: TranscriptPlace): TranscriptOwner | undefined;
}

export interface TranscriptDatabase {
  /** A SQLite file. */
  database(place: TranscriptPlace): string;
  /** Selects `key`, `sessionId`, `cwd` and `agentId` for each transcript. */
  listQuery: string;
  /** Selects `position` and the JSON text `row`, in order, for the transcript `@key` after the position `@after`. */
  rowsQuery: string;
}

export type Transcripts = (TranscriptFiles | TranscriptDatabase) & {
  /** `memory` is this transcript's own. It is stored between readings, so it must be small and hold no message text. */
  read(row: unknown, memory: JsonObject): TranscriptRow | undefined;
};
