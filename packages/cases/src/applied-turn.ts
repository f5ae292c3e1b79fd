import type { Snapshot } from "@turnal/checkpoint-store";
import type { EventDraft, SnapshotRef } from "@turnal/event-log";
import type { History } from "@turnal/history";
import { checkpointId, type LockedStore } from "@turnal/recorder";
import type { Attempt } from "./case-book.js";

export const FORK_ADAPTER = "fork";

export type Undated = EventDraft extends infer Draft ? (Draft extends EventDraft ? Omit<Draft, "time"> : never) : never;

export interface Application {
  attempt: Attempt;
  began: string;
  before: Snapshot;
  after: Snapshot;
}

export function checkpointEvent(turn: number, phase: "pre" | "post", { commit, ref }: SnapshotRef): Undated {
  return {
    type: "checkpoint",
    turn_id: turn,
    payload: { phase, checkpoint_id: checkpointId(commit), commit_sha: commit, ref },
  };
}

/**
 * An attempt lies in a worktree of its own, apart from `latest`, blame and sharing. Applying it records a turn
 * here, with the attempt's prompt and intents, and that turn is an ordinary one to all of them.
 */
export function recordAppliedTurn(
  store: LockedStore,
  history: History,
  { attempt, began, before, after }: Application,
): void {
  const { session_id: sessionId, worktree_id: worktreeId, attempt_id: attemptId } = attempt;
  const sessions = history.allSessions.filter((session) => session.worktreeId === worktreeId);
  const turns = sessions.flatMap((session) => history.turnsOf(session).reverse());
  const events = turns.flatMap((turn) => history.eventsOf(turn));
  const earlier = history.allSessions.find(({ id, isHere }) => id === sessionId && isHere);
  const turn = (earlier?.turnCount ?? 0) + 1;
  const model = turns.find((each) => each.model)?.model;
  const said = events.flatMap(({ type, payload, session_id }): Undated[] => {
    if (type === "prompt.user" && session_id === sessionId)
      return [{ type, turn_id: turn, payload: { ...payload, model } }];
    return type === "agent.intent" ? [{ type, turn_id: turn, payload: { ...payload, agent_id: undefined } }] : [];
  });
  const append = (time: string, drafts: Undated[]): number =>
    store.appendTo(
      sessionId,
      drafts.map((draft) => ({ ...draft, time, adapter: FORK_ADAPTER })),
    );

  // The state before is committed again, so that this session alone keeps both of its ends alive.
  const pre = store.commit(before, `Before ${attemptId}`, sessionId);
  const post = store.commit(after, `After ${attemptId}`, sessionId);
  const refOf = ({ commit, ref }: SnapshotRef): SnapshotRef => ({ commit, ref });
  const lastSeq = append(began, [
    ...(earlier ? [] : [{ type: "session.start", payload: { provider_session_id: sessionId, model } } as const]),
    { type: "turn.start", turn_id: turn, payload: { turn } },
    checkpointEvent(turn, "pre", pre),
    ...said.sort((left, right) => Number(left.type === "agent.intent") - Number(right.type === "agent.intent")),
  ]);
  const call = { tool_name: "Apply", summary: attemptId, mutation_candidate: true, pre_snapshot: refOf(pre) };
  const intentSeq = said.some(({ type }) => type === "agent.intent") ? lastSeq : undefined;
  const callSeq = append(began, [
    { type: "tool.call", turn_id: turn, payload: { ...call, intent_event_seq: intentSeq } },
  ]);
  append(new Date().toISOString(), [
    {
      type: "tool.result",
      turn_id: turn,
      payload: { tool_name: "Apply", call_seq: callSeq, post_snapshot: refOf(post) },
    },
    { type: "turn.finish", turn_id: turn, payload: { turn, outcome: "completed" } },
    checkpointEvent(turn, "post", post),
  ]);
}
