import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type CasePayloads,
  type LogEvent,
  listStreams,
  readLog,
  readLogBackward,
  streamOf,
  WORKSPACE_SESSION,
} from "@turnal/event-log";
import { AppError, tryLock } from "@turnal/platform";
import type { VerifyReport } from "@turnal/verifier";
import { type Workspace, worktreesOf } from "@turnal/workspace";

export type AttemptResult = Omit<CasePayloads["attempt.result"], "verification"> & { verification?: VerifyReport };

export interface Attempt extends Omit<CasePayloads["case.attempt"], "case_id"> {
  started_at: string;
  /** `abandoned` means that its fork was killed. */
  status: AttemptResult["status"] | "running" | "abandoned";
  result?: AttemptResult | undefined;
}

export type Case = CasePayloads["case.create"] & {
  created_at: string;
  /** Its checks came with a merge, and were not declared in this store. */
  imported: boolean;
  attempts: Attempt[];
  selected_attempt_id?: string | undefined;
  applications: { attempt_id: string; time: string; safety_commit_sha: string; merged: boolean }[];
};

export const attemptLockOf = ({ layout }: Workspace, attemptId: string): string =>
  join(layout.tmp, "attempts", `${attemptId.replace(/\W/g, "")}.lock`);

/** The Cases that have not been deleted, oldest first. They are folded from the logs on every call. */
export function listCases(workspace: Workspace): Case[] {
  const imported = new Set(worktreesOf(workspace).flatMap(({ id, kind }) => (kind === "imported" ? id : [])));
  const streams = listStreams(workspace.layout.log).filter(({ sessionId }) => sessionId === WORKSPACE_SESSION);
  // A merged copy of this store repeats its events. Ours come first, and the repeats add nothing.
  const events = streams
    .sort((left, right) => Number(imported.has(left.worktreeId)) - Number(imported.has(right.worktreeId)))
    .flatMap((stream) => [...readLog(stream)].flatMap(({ event }) => (event?.type.startsWith("case.") ? event : [])))
    .sort((left, right) => Number(left.time > right.time) - Number(left.time < right.time));
  const cases = new Map<string, Case>();
  for (const event of events) fold(cases, event, imported.has(event.worktree_id));
  for (const { type, payload } of events) if (type === "case.delete") cases.delete(payload.case_id);
  for (const { attempts } of cases.values()) for (const attempt of attempts) settle(workspace, attempt);
  return [...cases.values()];
}

function fold(cases: Map<string, Case>, { type, payload, time }: LogEvent, imported: boolean): void {
  const known = "case_id" in payload ? cases.get(payload.case_id) : undefined;
  if (type === "case.create" && !known) {
    cases.set(payload.case_id, { ...payload, created_at: time, imported, attempts: [], applications: [] });
  } else if (type === "case.attempt" && !known?.attempts.some(({ attempt_id }) => attempt_id === payload.attempt_id)) {
    const { case_id: _, ...attempt } = payload;
    known?.attempts.push({ ...attempt, started_at: time, status: "abandoned" });
  } else if (type === "case.select" && known) known.selected_attempt_id = payload.attempt_id;
  else if (type === "case.apply" && !known?.applications.some((applied) => applied.time === time)) {
    const { case_id: _, ...application } = payload;
    known?.applications.push({ ...application, time });
  }
}

function settle(workspace: Workspace, attempt: Attempt): void {
  // Asked first: a fork writes its result before it lets go of its lock.
  const lock = existsSync(attemptLockOf(workspace, attempt.attempt_id))
    ? tryLock(attemptLockOf(workspace, attempt.attempt_id), "looking")
    : null;
  lock?.release();
  for (const { type, payload } of readLogBackward(
    streamOf(workspace.layout.log, attempt.worktree_id, attempt.session_id),
  )) {
    if (type !== "attempt.result") continue;
    attempt.result = payload as AttemptResult;
    break;
  }
  attempt.status = attempt.result?.status ?? (lock === undefined ? "running" : "abandoned");
}

/** Finds an item by its id or a unique prefix of it, with or without the `case_` part. */
export function byPrefix<Item>(
  kind: "case" | "task" | "attempt",
  items: Item[],
  idOf: (item: Item) => string,
  given: string,
): Item {
  const name = given.trim().toLowerCase();
  const ids = [...new Set(items.map(idOf))];
  const matches = ids.filter(
    (id) => name !== "" && id.startsWith(name.startsWith(`${kind}_`) ? name : `${kind}_${name}`),
  );
  if (matches.length === 1) return items.find((item) => idOf(item) === matches[0]) as Item;
  const candidates = (matches.length > 0 ? matches : ids).slice(-10);
  const hint =
    candidates.length > 0 ? ["Candidates:", ...candidates].join("\n  ") : "`turnal fork TURN -- COMMAND` makes one.";
  if (matches.length > 1)
    throw new AppError("ambiguous-target", `"${given}" fits more than one ${kind}.`, { hint, details: { candidates } });
  throw new AppError("unknown-target", `There is no ${kind} "${given}".`, { hint, details: { candidates } });
}

export function findCase(workspace: Workspace, given: string): Case {
  return byPrefix("case", listCases(workspace), ({ case_id }) => case_id, given);
}

/** An attempt that ran to an end, and so has a state to compare or apply. */
export function findFinishedAttempt({ attempts }: Case, given: string): Attempt & { result: AttemptResult } {
  const attempt = byPrefix("attempt", attempts, ({ attempt_id }) => attempt_id, given);
  if (attempt.result) return { ...attempt, result: attempt.result };
  throw new AppError("no-result", `${attempt.attempt_id} is ${attempt.status}, so it has no result.`, {
    hint: "Choose another attempt.",
  });
}

/** The Case that needs a session, if any does. */
export function caseHolding(
  cases: Case[],
  { worktreeId, sessionId }: { worktreeId: string; sessionId: string },
): Case | undefined {
  return cases.find(
    ({ source, attempts }) =>
      source.session_id === sessionId || attempts.some(({ worktree_id }) => worktree_id === worktreeId),
  );
}
