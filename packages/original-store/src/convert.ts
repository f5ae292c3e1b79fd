import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CheckpointWriter } from "@turnal/checkpoint-store";
import { streamOf, WORKSPACE_SESSION } from "@turnal/event-log";
import { AppError, readTextFile, removeTree, unlessMissing } from "@turnal/platform";
import { Recorder, StoredText } from "@turnal/recorder";
import {
  type Config,
  createWorkspace,
  DEFAULT_CONFIG,
  openStore,
  requireConfig,
  type UserFolders,
  viewOf,
  type Workspace,
  writeIdentity,
  writeWorktree,
} from "@turnal/workspace";
import * as z from "zod/mini";
import { OldCheckpoints } from "./old-checkpoints.js";
import { linesOf, listOldLogs, type OldEvent, readOldLog } from "./old-log.js";
import { commitsOf, SessionConverter } from "./session-converter.js";

export interface Conversion {
  sessions: number;
  turns: number;
  saves: number;
  rollbacks: number;
  /** Events of kinds that are not carried over, such as those of Cases and wrapper runs, by type. */
  skipped: Record<string, number>;
}

export interface ConvertOptions {
  user: UserFolders;
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
}

/** What the original left out unless told otherwise. A rollback must not take such a file for one that was absent. */
const OLD_DENY_GLOBS = [".env", ".env.*", "credentials.*"];

const id = (prefix: string): z.ZodMiniString<string> =>
  z.string().check(z.regex(new RegExp(`^${prefix}_[0-9a-f]{32}$`)));
const identitySchema = z.object({ repo_id: id("repo"), store_id: id("store"), created_at: z.string() });
const worktreeSchema = z.object({
  worktree_id: id("wt"),
  root: z.optional(z.string()),
  primary: z.optional(z.boolean()),
});

export function isOriginalStore(store: string): boolean {
  return existsSync(join(store, "VERSION")) && !existsSync(join(store, "log", "store.json"));
}

/** Verifies the original's `store` and writes it as a store of ours in `folder`, which is emptied first. */
export async function convertStore(
  store: string,
  folder: string,
  { user, onProgress }: ConvertOptions,
): Promise<{ workspace: Workspace; conversion: Conversion }> {
  const workspace = createTarget(store, folder, user);
  const config = requireConfig(workspace);
  const recorder = new Recorder(workspace);

  // First pass: check every chain, and learn which files make up each session.
  const sessions = new Map<
    string,
    { worktreeId: string; sessionId: string; files: { path: string; time: number }[] }
  >();
  const commits = new Set<string>();
  for (const path of listOldLogs(store)) {
    let first: OldEvent | undefined;
    for await (const event of readOldLog(path)) {
      first ??= event;
      for (const commit of commitsOf(event)) commits.add(commit);
    }
    if (!first) continue;
    const [worktreeId, sessionId] = [first.worktree_id ?? workspace.primaryId, first.session_id];
    const session = sessions.get(`${worktreeId}/${sessionId}`) ?? { worktreeId, sessionId, files: [] };
    session.files.push({ path, time: Date.parse(first.time) });
    sessions.set(`${worktreeId}/${sessionId}`, session);
  }
  const old = new OldCheckpoints(store, oldDenyGlobs(config));
  await old.copyInto(workspace, [...commits]);

  const writers = new Map<string, CheckpointWriter>();
  const converterFor = (worktreeId: string, sessionId: string): SessionConverter => {
    const view =
      worktreeId === workspace.primaryId
        ? workspace
        : viewOf(workspace, { id: id("wt").parse(worktreeId), kind: "imported", root: undefined });
    const checkpoints = writers.get(worktreeId) ?? new CheckpointWriter(view);
    writers.set(worktreeId, checkpoints);
    const stream = streamOf(workspace.layout.log, worktreeId, sessionId);
    const textFor = (value: unknown): StoredText => {
      const raw = value === undefined ? undefined : { value, bytes: Buffer.from(JSON.stringify(value)) };
      return new StoredText(stream, config.secrets, raw, recorder.redactor(raw));
    };
    return new SessionConverter({ stream, checkpoints, old, textFor });
  };

  const conversion: Conversion = { sessions: 0, turns: 0, saves: 0, rollbacks: 0, skipped: {} };
  // The original files a rollback under its target's session. Ours lie with the saves, in order of time.
  const outsideTurns = new Map<string, OldEvent[]>();
  for (const { worktreeId, sessionId, files } of sessions.values()) {
    onProgress?.({ done: conversion.sessions, total: sessions.size });
    const converter = sessionId === WORKSPACE_SESSION ? undefined : converterFor(worktreeId, sessionId);
    const payloads = await rawPayloadsOf(store, sessionId);
    for (const { path } of files.sort((left, right) => left.time - right.time)) {
      for await (const event of readOldLog(path)) {
        if (event.type === "turn.start") conversion.turns++;
        if (!converter || event.type === "rollback")
          outsideTurns.set(worktreeId, [...(outsideTurns.get(worktreeId) ?? []), event]);
        else if (!converter.add(event, takePayload(payloads, event))) countSkipped(conversion, event);
      }
    }
    await converter?.finish();
    if (converter) conversion.sessions++;
  }
  for (const [worktreeId, events] of outsideTurns) {
    const converter = converterFor(worktreeId, WORKSPACE_SESSION);
    for (const event of events.sort((left, right) => Date.parse(left.time) - Date.parse(right.time))) {
      if (!converter.add(event)) countSkipped(conversion, event);
      else conversion[event.type === "rollback" ? "rollbacks" : "saves"]++;
    }
    await converter.finish();
  }
  for (const writer of writers.values()) await writer.flush();
  return { workspace, conversion };
}

/** An empty store with the original's identities and settings. */
function createTarget(store: string, folder: string, user: UserFolders): Workspace {
  const refuse = (problem: string, hint: string): AppError =>
    new AppError("unconvertible", `${store} ${problem}.`, { hint });
  const namesIn = (name: string): string[] => unlessMissing(() => readdirSync(join(store, name))) ?? [];
  if (namesIn("tmp").some((name) => /^rollback-journal.*\.json$/.test(name))) {
    throw refuse("has an unfinished rollback", "Finish it with the original's `turnal recovery`, and try again.");
  }
  let identity: z.infer<typeof identitySchema>;
  let worktrees: z.infer<typeof worktreeSchema>[];
  try {
    z.literal("1").parse(readTextFile(join(store, "VERSION"))?.trim());
    const read = (...path: string[]): unknown => JSON.parse(readTextFile(join(store, ...path)) ?? "");
    identity = identitySchema.parse(read("identity.json"));
    worktrees = namesIn("worktrees").flatMap((name) =>
      name.endsWith(".json") ? worktreeSchema.parse(read("worktrees", name)) : [],
    );
  } catch {
    throw refuse(
      "is not a store of the original's format 1, or its identity is damaged",
      "It was left untouched. Move it away and run `turnal init`.",
    );
  }

  removeTree(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { layout, identity: fresh } = createWorkspace(folder, user);
  const primary = worktrees.find((worktree) => worktree.primary) ?? worktrees[0];
  writeIdentity(layout, { ...fresh, ...identity, worktree_id: primary?.worktree_id ?? fresh.worktree_id });
  for (const other of worktrees)
    if (other !== primary) writeWorktree(layout, { id: other.worktree_id, kind: "imported", root: other.root });
  unlessMissing(() => copyFileSync(join(store, "config.toml"), layout.config));
  return openStore(layout.store, user);
}

function oldDenyGlobs({ secrets }: Config): string[] {
  const isOurDefault = isDeepStrictEqual(secrets.snapshot_deny_globs, DEFAULT_CONFIG.secrets.snapshot_deny_globs);
  return isOurDefault ? OLD_DENY_GLOBS : secrets.snapshot_deny_globs;
}

/** One session's hook payloads, still as text, by the name that events give them. */
async function rawPayloadsOf(store: string, sessionId: string): Promise<Map<string, string>> {
  const folder = join(store, "log", "raw", sessionId);
  const payloads = new Map<string, string>();
  for (const name of (unlessMissing(() => readdirSync(folder)) ?? []).filter((file) => file.endsWith(".jsonl"))) {
    for await (const line of linesOf(join(folder, name))) {
      payloads.set(`v2:${sessionId}:${name.slice(0, -".jsonl".length)}:${line.match(/"seq":(\d+)/)?.[1]}`, line);
    }
  }
  return payloads;
}

/** Several events can come from one hook. The payload is kept with the one that the agent reported. */
function takePayload(payloads: Map<string, string>, { type, raw_ref: name = "" }: OldEvent): unknown {
  if (/^(turn\.|checkpoint)/.test(type)) return undefined;
  try {
    return JSON.parse(payloads.get(name) ?? "").payload;
  } catch {
    return undefined;
  }
}

function countSkipped({ skipped }: Conversion, { type }: OldEvent): void {
  skipped[type] = (skipped[type] ?? 0) + 1;
}
