import { and, desc, eq, gte, lt } from "drizzle-orm";
import type { Database } from "../cache/database.js";
import { traces, workspaceEvents } from "../cache/schema.js";
import { Authorship } from "./authorship.js";
import { type Mark, positionOf } from "./trace.js";

/** A worktree's snapshots from the last one before `since` on, and who was at work between them. */
export function stretchSince(
  db: Database,
  root: string,
  worktreeId: string,
  since: string,
): { marks: Mark[]; authorship: Authorship } {
  const here = eq(traces.worktreeId, worktreeId);
  const { marks, rollbacks } = workspaceMarks(db, worktreeId);
  const before = db
    .select()
    .from(traces)
    .where(and(here, lt(traces.lastMark, since)))
    .orderBy(desc(traces.lastMark))
    .limit(1)
    .get();
  // The first step begins at or after that turn's last snapshot, so whatever reaches past it may have had a part.
  const turns = db
    .select()
    .from(traces)
    .where(and(here, gte(traces.reach, before?.lastMark ?? "")))
    .all();
  for (const { trace } of turns) for (const mark of trace.marks) marks.push(mark);
  marks.sort(([left], [right]) => (left < right ? -1 : 1));
  const first = marks.findLastIndex(([position]) => position < since);
  return { marks: marks.slice(Math.max(0, first)), authorship: new Authorship(root, turns, rollbacks) };
}

/** The snapshots that belong to no turn, and the span of each rollback. */
export function workspaceMarks(
  db: Database,
  worktreeId: string,
): { marks: Mark[]; rollbacks: { from: string; to: string }[] } {
  const events = db
    .select()
    .from(workspaceEvents)
    .orderBy(workspaceEvents.fromByte)
    .all()
    .map(({ event }) => event);
  const marks: Mark[] = [];
  const rollbacks: { from: string; to: string }[] = [];
  for (const event of events.filter(({ worktree_id }) => worktree_id === worktreeId)) {
    const position = positionOf(event);
    if (event.type === "checkpoint") marks.push([position, event.payload.commit_sha]);
    if (event.type !== "rollback") continue;
    const safety = marks.findLast(([, commit]) => commit === event.payload.safety_commit_sha);
    // What an apply brings in is put down to the turn that is recorded around it.
    if (safety && event.payload.mode !== "apply") rollbacks.push({ from: safety[0], to: position });
    marks.push([position, event.payload.result_commit_sha]);
  }
  return { marks, rollbacks };
}
