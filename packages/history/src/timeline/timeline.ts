import type { BytePath } from "@turnal/checkpoint-store";
import { and, eq, getTableColumns, gt, inArray, lt, lte, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../cache/database.js";
import { fileChanges, touches, traces, turnKey } from "../cache/schema.js";
import type { History } from "../history.js";
import type { RecordedTurn } from "../model.js";
import { END_OF_TIME } from "./authorship.js";
import type { FileChange, Timeline } from "./model.js";
import { stretchSince, workspaceMarks } from "./stretch.js";

/** Changes at, in or renamed from a file or folder. The empty path is the whole tree. */
export function changesBeneath(path: BytePath): SQL | undefined {
  const columns = path ? [fileChanges.path, fileChanges.oldPath] : [];
  // "0" follows "/".
  return or(...columns.flatMap((column) => [eq(column, path), and(gt(column, `${path}/`), lt(column, `${path}0`))]));
}

/** Reads a timeline that `updateTimeline` has brought up to date. */
export function readTimeline(db: Database, history: History): Timeline {
  const { root, identity } = history.workspace;
  const { id, added, worktreeId: worktree, ...columns } = getTableColumns(fileChanges);
  const where = (condition: SQL | undefined): FileChange[] =>
    db.select(columns).from(fileChanges).where(condition).orderBy(id).all();
  const sessions = new Map(history.sessions.map((session) => [session.streamId, session]));
  const turns = new Map<string, RecordedTurn | undefined>();
  const thisTrace = and(eq(traces.streamId, sql.placeholder("streamId")), eq(traces.number, sql.placeholder("number")));
  const traceQuery = db.select({ trace: traces.trace }).from(traces).where(thisTrace).prepare();
  let present: ReturnType<typeof stretchSince> | undefined;
  const presentStretch = (): NonNullable<typeof present> => {
    present ??= stretchSince(db, root, identity.worktree_id, END_OF_TIME);
    return present;
  };
  return {
    changesOf({ session, number }) {
      const touched = db
        .select({ id: touches.changeId })
        .from(touches)
        .where(eq(touches.turnKey, turnKey(session.streamId, number)));
      return where(inArray(id, touched));
    },
    changesBetween: (after, upTo) =>
      where(and(eq(worktree, identity.worktree_id), gt(columns.position, after), lte(columns.position, upTo))),
    changesTo(path, { beneath, worktreeId = identity.worktree_id } = {}) {
      const changes = db
        .select({ ...columns, worktree })
        .from(fileChanges)
        .where(beneath ? changesBeneath(path) : eq(columns.path, path));
      return changes
        .orderBy(id)
        .all()
        .filter((change) => change.worktree === worktreeId);
    },
    latest() {
      const [mark] = presentStretch().marks;
      return mark && { position: mark[0], commit: mark[1] };
    },
    authorOfPresent(path) {
      const { marks, authorship } = presentStretch();
      authorship.enter(marks[0]?.[0] ?? "", END_OF_TIME);
      return authorship.authorOf(path);
    },
    positionOf({ commit, turn }) {
      const marks = turn
        ? traceQuery.get({ streamId: turn.session.streamId, number: turn.number })?.trace.marks
        : workspaceMarks(db, identity.worktree_id).marks;
      return marks?.findLast((mark) => mark[1] === commit)?.[0];
    },
    turnOf({ streamId, turn }) {
      const [key, session] = [turnKey(streamId, turn), sessions.get(streamId)];
      if (!turns.has(key)) turns.set(key, session && history.turn(session, turn));
      return turns.get(key);
    },
  };
}
