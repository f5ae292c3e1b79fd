import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import type {
  TranscriptDatabase,
  TranscriptFiles,
  TranscriptOwner,
  TranscriptPlace,
  Transcripts,
} from "@turnal/adapters-sdk";
import { unlessMissing } from "@turnal/platform";
import Database from "better-sqlite3";
import { jsonLines, parseRow, type Row } from "./json-lines.js";

/** One transcript: a session's own, or a subagent's. */
export interface Transcript extends TranscriptOwner {
  /** Its name within the session, which stays the same if its folder moves. */
  key: string;
  /** In bytes. A transcript in a database has none. */
  size?: number;
  /** For rows that have no time. */
  modifiedAt: number;
  createdAt?: number;
  rows(after: number): Iterable<Row>;
}

const ROWS_TO_IDENTIFY = 50;
/** A file's first rows never change, so a process that stays reads them once. */
const owners = new Map<string, TranscriptOwner>();

/** Every transcript at the places that an adapter names, whatever its project. Only reads. */
export async function locate(format: Transcripts, place: TranscriptPlace): Promise<Transcript[]> {
  return "database" in format ? locateInDatabase(format, place) : locateFiles(format, place);
}

async function locateFiles(format: TranscriptFiles, place: TranscriptPlace): Promise<Transcript[]> {
  const found: Transcript[] = [];
  for (const path of new Set(format.paths(place).flatMap(expand).flatMap(filesAt))) {
    const owner = owners.get(path) ?? (await identify(format, path, place));
    if (!owner || (place.session && owner.sessionId.toLowerCase() !== place.session.id)) continue;
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats)
      found.push({
        ...owner,
        key: basename(path),
        size: stats.size,
        modifiedAt: stats.mtimeMs,
        createdAt: stats.birthtimeMs,
        rows: (after) => jsonLines(path, after),
      });
  }
  return found;
}

async function identify(
  format: TranscriptFiles,
  path: string,
  place: TranscriptPlace,
): Promise<TranscriptOwner | undefined> {
  // In the resident recorder, a hook may be waiting.
  await breathe();
  let left = ROWS_TO_IDENTIFY;
  for (const { value } of jsonLines(path, 0, 1 << 14)) {
    const owner = format.identify(value, path, place);
    if (owner) owners.set(path, owner);
    if (owner || --left === 0) return owner;
  }
  return undefined;
}

function expand(pattern: string): string[] {
  if (!pattern.endsWith("*")) return [pattern];
  const [folder, start] = [dirname(pattern), basename(pattern).slice(0, -1)];
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  return names.filter((name) => name.startsWith(start)).map((name) => join(folder, name));
}

function filesAt(path: string): string[] {
  const stats = unlessMissing(() => statSync(path));
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  return (unlessMissing(() => readdirSync(path, { recursive: true, withFileTypes: true })) ?? [])
    .filter((entry) => entry.isFile() && entry.name.endsWith(".jsonl"))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

function locateInDatabase(format: TranscriptDatabase, place: TranscriptPlace): Transcript[] {
  const path = format.database(place);
  if (!existsSync(path)) return [];
  // The tables are the agent's own, and so the queries are its adapter's.
  function* select<T>(query: string, values: object): Generator<T> {
    const database = new Database(path, { readonly: true, fileMustExist: true });
    try {
      yield* database.prepare(query).iterate(values) as Iterable<T>;
    } finally {
      database.close();
    }
  }
  function* rows(key: string, after: number): Generator<Row> {
    for (const { position, row } of select<{ position: number; row: string }>(format.rowsQuery, { key, after })) {
      yield { value: parseRow(row), position, bytes: row.length };
    }
  }
  const modifiedAt = statSync(path).mtimeMs;
  return [...select<TranscriptOwner & { key: string }>(format.listQuery, {})]
    .filter(({ sessionId }) => !place.session || sessionId.toLowerCase() === place.session.id)
    .map((owner) => ({
      ...owner,
      agentId: owner.agentId ?? undefined,
      modifiedAt,
      rows: (after) => rows(owner.key, after),
    }));
}
