import type { AgentEvent } from "@turnal/adapters-sdk";
import { MANUAL_ADAPTER, parseSessionId, REDACTED, streamOf, type Turn } from "@turnal/event-log";
import { AppError } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import type { StatedIntent } from "./intent.js";
import type { Recorder } from "./recorder.js";
import { SessionLog } from "./session-log.js";
import { wasMasked } from "./stored-text.js";

export interface TurnName {
  session: string;
  /** If given, it must be the turn that the call would act on anyway. */
  turn?: number | undefined;
}

/** Starts a turn for work that no hook reports. A turn left open is closed as interrupted. */
export function startTurn(recorder: Recorder, { session, turn }: TurnName, prompt = ""): Promise<Turn> {
  const next = (recentTurns(recorder.workspace, session).latestTurn?.number ?? 0) + 1;
  if (turn !== undefined && turn !== next) {
    throw new AppError("wrong-turn", `The next turn of ${session} is ${next}, not ${turn}.`, {
      hint: "Leave out --turn.",
    });
  }
  return recordOne(recorder, session, MANUAL_ADAPTER, { type: "prompt", text: prompt });
}

/** Ends the open turn of any session at the workspace as it is now. */
export function finishTurn(recorder: Recorder, { session, turn }: TurnName): Promise<Turn> {
  const latest = recentTurns(recorder.workspace, session).latestTurn;
  if (!latest || latest.finishedAt || (turn ?? latest.number) !== latest.number) {
    throw new AppError("no-open-turn", `Session ${session} has no open turn${turn ? ` ${turn}` : ""}.`, {
      hint: `Start one with \`turnal turn start --session ${session}\`.`,
    });
  }
  return recordOne(recorder, session, latest.adapter ?? MANUAL_ADAPTER, { type: "turn.finish", outcome: "completed" });
}

/** The turn that an intent is for, and whether the pre-tool hook has recorded it already. Only reads. */
export function findIntentTurn(
  workspace: Workspace,
  name: TurnName,
  problem: string,
): { turn: Turn; recorded: boolean } {
  const log = recentTurns(workspace, name.session);
  const turn = name.turn === undefined ? log.latestTurn : log.turnNumbered(name.turn);
  if (!turn) {
    const which = name.turn === undefined ? "turn" : `recent turn ${name.turn}`;
    throw new AppError("unknown-turn", `Session ${name.session} has no ${which}.`, {
      hint: "`turnal sessions` lists sessions and their turns.",
    });
  }
  // A model may repeat an older turn's number, while the hook files the intent under the turn at work.
  const recorded = [turn, log.latestTurn as Turn].some(({ intents, openCalls }) =>
    intents.some(
      (intent) =>
        intent.problem === problem ||
        ((intent.problem === REDACTED || wasMasked(intent.problem)) &&
          openCalls.some(({ seq }) => seq === intent.seq + 1)),
    ),
  );
  return { turn, recorded };
}

export function stateIntent(recorder: Recorder, turn: Turn, intent: StatedIntent): Promise<Turn> {
  const event = { type: "intent", ...intent, turn: turn.number } as const;
  return recordOne(recorder, turn.sessionId, turn.adapter ?? MANUAL_ADAPTER, event);
}

function recentTurns({ layout, identity }: Workspace, session: string): SessionLog {
  const log = new SessionLog(streamOf(layout.log, identity.worktree_id, parseSessionId(session)));
  log.load();
  return log;
}

async function recordOne(recorder: Recorder, sessionId: string, adapter: string, event: AgentEvent): Promise<Turn> {
  const { turn, gap } = await recorder.record({ sessionId, events: [event] }, { adapter });
  if (gap) throw gap;
  return turn as Turn;
}
