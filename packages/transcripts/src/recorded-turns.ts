import type { Adapter } from "@turnal/adapters-sdk";
import type { SessionLog, StoredText } from "@turnal/recorder";
import type { TimedRow } from "./batches.js";
import { type SessionState, type TurnMark, turnAt } from "./session-state.js";
import { UsageTally } from "./stage-usage.js";

/** Where the rows of one session go. */
export interface Destination {
  adapter: Adapter;
  state: SessionState;
  session: SessionLog;
  text: StoredText;
}

/** Adds to turns that hooks recorded what only the transcript tells. */
export function stageAdditions({ adapter, state, session, text }: Destination, rows: TimedRow[]): void {
  const wanted = adapter.onlyInTranscript ?? [];
  const usage = new UsageTally();
  for (const { events, time, providerTurnId, agentId } of rows) {
    const turn: TurnMark | undefined = turnAt(state.turns, time, providerTurnId);
    const head = { time, turn_id: turn?.number, adapter: adapter.name };
    for (const event of events) {
      if (event.type === "usage") usage.add(event, time, turn?.number);
      else if (event.type === "reply" && turn && !agentId && wanted.includes("replies")) {
        session.stage({ ...head, type: "assistant.message", payload: { text: text.prose(event.text) } });
      } else if (
        event.type === "tool.result" &&
        turn &&
        event.isError &&
        event.toolUseId &&
        wanted.includes("failures")
      ) {
        session.stage({ ...head, type: "tool.failure", payload: { tool_use_id: event.toolUseId } });
      } else if (
        event.type === "session.start" &&
        event.parentSessionId &&
        !agentId &&
        state.start &&
        !state.start.payload.parent_session_id
      ) {
        // The hooks did not say that it is a fork.
        state.start.payload.parent_session_id = event.parentSessionId.toLowerCase();
        session.stage({
          type: "session.start",
          time: state.start.time,
          adapter: adapter.name,
          payload: state.start.payload,
        });
      }
    }
  }
  usage.stage(session, adapter.name);
}
