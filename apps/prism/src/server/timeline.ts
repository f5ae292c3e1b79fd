import type { DiffRange } from "@turnal/checkpoint-store";
import { endCommit, type History, type RecordedTurn, type Session, type WorkspaceEvent } from "@turnal/history";
import { type Totals, totalsOf } from "./diffs.js";
import { brief, isAtWork, type SessionEntry, sessionEntry, type TurnName, turnName } from "./sessions.js";

const TURNS_PER_PAGE = 50;

export interface TurnEntry extends TurnName {
  kind: "turn";
  time: string;
  milliseconds: number;
  intent: string | undefined;
  model: string | undefined;
  toolCalls: number;
  state: "working" | "open" | "completed" | "interrupted" | "failed";
  /** The tool that is running. */
  doing: string | undefined;
  /** What was not captured. */
  gaps: string[];
  totals?: Totals | undefined;
}

/** A save, a rollback or the like. */
export interface MarkEntry {
  kind: "save" | "rollback" | "gap";
  time: string;
  text: string;
  /** The checkpoint that it offers to go back to. */
  commit?: string;
}

export interface TimelinePage {
  session: SessionEntry | undefined;
  entries: (TurnEntry | MarkEntry)[];
  /** The `before` of the next page. */
  older: string | undefined;
  damaged: string[];
}

/** Sorts by time, and tells apart turns that began in the same millisecond. */
const positionOf = ({ startedAt, session, number }: RecordedTurn): string =>
  `${startedAt}_${session.streamId.slice(-6)}_${String(number).padStart(7, "0")}`;

/** From the turn's start to its end, or to its last snapshot while it is open. */
export function rangeOf(turn: RecordedTurn): DiffRange<string> | undefined {
  const [from, to] = [turn.pre?.commit_sha, turn.finishedAt ? endCommit(turn) : turn.lastCommit];
  return from && to ? { from, to } : undefined;
}

export function turnEntry(history: History, turn: RecordedTurn): TurnEntry {
  const call = isAtWork(turn) ? turn.openCalls.at(-1) : undefined;
  const unreadable = turn.post?.unreadable || turn.pre?.unreadable;
  return {
    kind: "turn",
    ...turnName(history, turn),
    time: turn.startedAt,
    milliseconds: Date.parse(turn.lastActivityAt) - Date.parse(turn.startedAt),
    intent: brief(turn.intents[0]?.problem),
    model: turn.model,
    toolCalls: turn.toolCalls,
    state: turn.outcome ?? (isAtWork(turn) ? "working" : "open"),
    doing: call && brief(`${call.toolName} ${fromRoot(history, call.summary)}`),
    gaps: [...turn.gaps, ...(unreadable ? [`${unreadable} of the workspace's paths could not be read.`] : [])],
  };
}

export const fromRoot = ({ workspace }: History, summary = ""): string => summary.replaceAll(`${workspace.root}/`, "");

export async function timelinePage(history: History, only: Session | undefined, before = "~"): Promise<TimelinePage> {
  const found = newestTurns(history, only ? [only] : history.sessions, before, TURNS_PER_PAGE + 1);
  const turns = found.slice(0, TURNS_PER_PAGE);
  const older = found.length > turns.length ? positionOf(turns.at(-1) as RecordedTurn) : undefined;
  const ranges = turns.map(rangeOf);
  const captured = ranges.filter((range) => range !== undefined);
  // A checkpoint that is gone costs the counts, and not the page.
  const changes = await history.changesOf(captured).catch(() => []);
  const entries = turns.map((turn, at) => {
    const files = changes[captured.indexOf(ranges[at] as DiffRange<string>)];
    return { ...turnEntry(history, turn), totals: files && totalsOf(files) };
  });
  const marks = history
    .workspaceEvents()
    .filter(({ time }) => time < before && time >= (older ?? ""))
    .filter(({ type, payload }) => !only || (type === "rollback" && payload.target_session === only.id))
    .flatMap(markOf);
  return {
    session: only && sessionEntry(history, only),
    entries: [...entries, ...marks].sort(
      (left, right) => Number(left.time < right.time) - Number(left.time > right.time),
    ),
    older,
    damaged: history.damage().map(({ sessionId, problem }) => `${sessionId}: ${problem}`),
  };
}

/** Reads about as many turns as it gives, however long the history is. The sessions come most recent first. */
function newestTurns(history: History, sessions: Session[], before: string, limit: number): RecordedTurn[] {
  const found: RecordedTurn[] = [];
  for (const session of sessions) {
    const oldestKept = found[limit - 1];
    if ((session.firstActivityAt ?? "") > before || (oldestKept && (session.lastTurnAt ?? "") < oldestKept.startedAt))
      continue;
    for (let number = lastNumberBefore(history, session, before), taken = 0; number > 0 && taken < limit; number--) {
      const turn = history.turn(session, number);
      if (turn && oldestKept && positionOf(turn) < positionOf(oldestKept)) break;
      if (turn && positionOf(turn) < before) taken += Math.sign(found.push(turn));
    }
    found.sort((left, right) => (positionOf(left) < positionOf(right) ? 1 : -1)).splice(limit);
  }
  return found;
}

function lastNumberBefore(history: History, session: Session, before: string): number {
  const [last] = history.turnsOf(session, 1);
  if (!last || positionOf(last) < before) return last?.number ?? 0;
  let [low, high] = [0, last.number];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const turn = history.turn(session, middle);
    if (turn && positionOf(turn) >= before) high = middle;
    else low = middle;
  }
  return low;
}

function markOf({ type, time, payload }: WorkspaceEvent): MarkEntry[] {
  if (type === "gap") return [{ kind: "gap", time, text: payload.message }];
  if (type === "rollback") {
    const verb =
      { checkpoint: "Rolled back to", revert: "Reverted", apply: "Applied" }[payload.mode as string] ?? "Restored";
    return [{ kind: "rollback", time, text: `${verb} ${payload.target}`, commit: payload.safety_commit_sha }];
  }
  if (type !== "checkpoint" || payload.origin === "safety") return [];
  const text =
    payload.origin === "init" ? "Recording began" : `Saved${payload.message ? `: ${brief(payload.message)}` : ""}`;
  return [{ kind: "save", time, text, commit: payload.commit_sha }];
}
