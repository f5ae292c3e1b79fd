import type { AgentEvent } from "@turnal/adapters-sdk";
import type { EventDraft, EventPayloads, EventType, TurnOutcome } from "@turnal/event-log";
import { intentInCommand, storedCall, storedIntent } from "@turnal/recorder";
import type { TimedRow } from "./batches.js";
import type { Destination } from "./recorded-turns.js";
import { turnAt } from "./session-state.js";
import { UsageTally } from "./stage-usage.js";

/** Whether an event begins a turn. A subagent's prompt comes from its parent, and not from a person. */
export const startsTurn = (event: TimedRow["events"][number], { agentId }: TimedRow): boolean =>
  event.type === "prompt" && !event.synthetic && !agentId;

/** Makes turns of a transcript's rows. They have no checkpoints. */
export class TurnImporter {
  readonly #to: Destination;
  readonly #providerSessionId: string;
  readonly #usage = new UsageTally();

  constructor(destination: Destination, providerSessionId: string) {
    this.#to = destination;
    this.#providerSessionId = providerSessionId;
  }

  /** With `isLast`, the transcript ends here for now, and so does its open turn. */
  stage(rows: TimedRow[], isLast: boolean): void {
    const { session, state, adapter } = this.#to;
    for (const row of rows) {
      for (const event of row.events) {
        if (session.lastType === undefined) this.#startSession(row, event);
        if (event.type !== "usage" && session.hasSeen(event.sourceId)) continue;
        if (startsTurn(event, row)) this.#startTurn(row);
        const turn = (row.agentId ? turnAt(state.turns, row.time, row.providerTurnId) : state.turns.at(-1))?.number;
        if (event.type === "usage") this.#usage.add(event, row.time, turn);
        else if (turn) this.#stageEvent(event, row, turn);
      }
    }
    if (isLast) this.#finishTurn();
    this.#usage.stage(session, adapter.name);
  }

  #startSession({ time }: TimedRow, first: TimedRow["events"][number]): void {
    const parent = first.type === "session.start" ? first.parentSessionId?.toLowerCase() : undefined;
    this.#add("session.start", time, undefined, {
      provider_session_id: this.#providerSessionId,
      parent_session_id: parent,
      source: "import",
    });
  }

  #startTurn({ time, providerTurnId }: TimedRow): void {
    const { session, state, adapter } = this.#to;
    this.#finishTurn();
    this.#usage.stage(session, adapter.name);
    const number = (state.turns.at(-1)?.number ?? 0) + 1;
    state.turns.push({
      number,
      startedAt: time,
      providerTurnIds: providerTurnId ? [providerTurnId] : [],
      imported: true,
    });
    this.#add("turn.start", time, number, { turn: number, provider_turn_id: providerTurnId, imported: true });
  }

  #finishTurn(end?: { time: string; outcome: TurnOutcome; error?: string | undefined }): void {
    const turn = this.#to.session.latestTurn;
    if (!turn || (turn.finishedAt && (!end || turn.outcome === end.outcome))) return;
    const answered = turn.replies.length > 0 && !turn.openCalls.some(({ agentId }) => !agentId);
    const { time = turn.lastActivityAt, outcome = answered ? "completed" : "interrupted", error } = end ?? {};
    this.#add("turn.finish", time, turn.number, { turn: turn.number, outcome, error });
  }

  #stageEvent(event: AgentEvent, { time, agentId }: TimedRow, turn: number): void {
    const { session, text } = this.#to;
    const known = session.turnNumbered(turn);
    const goesOn = event.type === "tool.call" || event.type === "reply";
    if (goesOn && !agentId && known?.finishedAt) this.#add("turn.resume", time, turn, { turn });
    if (event.type === "tool.call") {
      const intent = intentInCommand(event.shellCommand);
      if (intent) this.#add("agent.intent", time, turn, { ...storedIntent(text, intent), agent_id: agentId });
      this.#add("tool.call", time, turn, { ...storedCall(text, event, intent), agent_id: agentId }, event);
    } else if (event.type === "tool.result") {
      const call = known?.openCalls.findLast(({ toolUseId }) => toolUseId === event.toolUseId);
      const [output, outputRef] = text.toolValue(event.output, false);
      const names = { tool_name: call?.toolName ?? event.toolName, tool_use_id: event.toolUseId, agent_id: agentId };
      this.#add(
        "tool.result",
        time,
        turn,
        { ...names, call_seq: call?.seq, output, output_ref: outputRef, is_error: event.isError || undefined },
        event,
      );
    } else if (agentId) return;
    else if (event.type === "prompt") {
      const payload = { ...text.prompt(event.text), synthetic: event.synthetic || undefined };
      this.#add("prompt.user", time, turn, payload, event);
    } else if (event.type === "reply")
      this.#add("assistant.message", time, turn, { text: text.prose(event.text) }, event);
    else if (event.type === "turn.finish")
      this.#finishTurn({ time, outcome: event.outcome, error: event.error && text.prose(event.error) });
  }

  #add<Type extends EventType>(
    type: Type,
    time: string,
    turn: number | undefined,
    payload: EventPayloads[Type],
    source?: AgentEvent,
  ): void {
    const { session, adapter } = this.#to;
    session.stage({
      type,
      time,
      turn_id: turn,
      adapter: adapter.name,
      source_id: source?.sourceId,
      payload,
    } as EventDraft);
  }
}
