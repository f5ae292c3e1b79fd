import type { Adapter, Transcripts } from "@turnal/adapters-sdk";
import { listStreams, readEventsOfType, type Stream, streamOf } from "@turnal/event-log";
import type { Recorder } from "@turnal/recorder";
import type { Workspace } from "@turnal/workspace";
import { type Batch, batchesOf } from "./batches.js";
import { startsTurn, TurnImporter } from "./imported-turns.js";
import type { Transcript } from "./locate.js";
import { stageAdditions } from "./recorded-turns.js";
import { isImported, readSessionState, type SessionState } from "./session-state.js";

export type ReadingAdapter = Adapter & { transcripts: Transcripts };

export interface Reading {
  /** Whether the rows became turns. Otherwise hooks have recorded the turns, and only usage was added. */
  imported: boolean;
  turns: number;
  bytes: number;
  damagedRows: number;
}

export interface ReadOptions {
  /** Without it nothing is written. */
  recorder: Recorder | undefined;
  onBytes?: ((bytes: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export interface SessionToRead {
  adapter: ReadingAdapter;
  stream: Stream;
  transcripts: Transcript[];
  state: SessionState;
}

export function sessionStream({ layout, identity }: Workspace, sessionId: string): Stream {
  return streamOf(layout.log, identity.worktree_id, sessionId);
}

/** Takes what is new in a session's transcripts into its log. The lock is held for one batch at a time. */
export async function readSession(target: SessionToRead, { recorder, onBytes, signal }: ReadOptions): Promise<Reading> {
  const { state } = target;
  const reading: Reading = { imported: isImported(state), turns: 0, bytes: 0, damagedRows: 0 };
  // Subagents come last, because their rows join their parent's turns.
  for (const transcript of target.transcripts.toSorted(
    (left, right) => Number(!!left.agentId) - Number(!!right.agentId),
  )) {
    const known = state.cursors[transcript.key];
    const wasRewritten = known !== undefined && known.position > (transcript.size ?? Number.POSITIVE_INFINITY);
    // Usage may be read twice, since its ids keep it from being counted twice. Turns may not.
    if (wasRewritten && reading.imported) continue;
    for await (const batch of batchesOf(target.adapter.transcripts, transcript, wasRewritten ? undefined : known)) {
      if (signal?.aborted) return reading;
      if (recorder && !(await store(recorder, target, transcript, batch))) return reading;
      for (const row of reading.imported ? batch.rows : [])
        reading.turns += row.events.filter((event) => startsTurn(event, row)).length;
      reading.bytes += batch.bytes;
      reading.damagedRows += batch.damaged;
      onBytes?.(batch.bytes);
    }
  }
  return reading;
}

/** Gives false if another process has read the same rows meanwhile, or if hooks have taken the session over. */
function store(
  recorder: Recorder,
  { adapter, stream, state }: SessionToRead,
  transcript: Transcript,
  batch: Batch,
): Promise<boolean> {
  return recorder.withLock("reading a transcript", async (locked) => {
    const session = locked.session(stream.sessionId);
    if (session.writer.tip.seq !== state.seq) {
      const present = readSessionState(stream);
      if (isImported(state) || JSON.stringify(present.cursors) !== JSON.stringify(state.cursors)) return false;
      state.turns.push(...present.turns.filter(({ number }) => number > (state.turns.at(-1)?.number ?? 0)));
    }
    nameParents(locked.workspace, batch);
    const destination = { adapter, state, session, text: locked.textFor(session) };
    const imported = isImported(state);
    if (imported) new TurnImporter(destination, transcript.sessionId).stage(batch.rows, batch.isLast);
    else stageAdditions(destination, batch.rows);
    if (session.lastType === undefined) return true;

    state.cursors[transcript.key] = structuredClone(batch.cursor);
    // Reading is no activity of the session's, so it takes a time that the session already has.
    state.lastTime = (imported ? batch.rows.at(-1)?.time : undefined) ?? state.lastTime ?? new Date().toISOString();
    const payload = { cursors: state.cursors, damaged_rows: batch.damaged || undefined };
    session.stage({ type: "transcript.read", time: state.lastTime, adapter: adapter.name, payload });
    session.commit();
    state.seq = session.writer.tip.seq;
    return true;
  });
}

/** Finds the session that holds the turn at which a fork began. */
function nameParents({ layout }: Workspace, { rows }: Batch): void {
  for (const event of rows.flatMap(({ events }) => events)) {
    if (event.type !== "session.start" || !event.parentTurnId) continue;
    event.parentSessionId = listStreams(layout.log).find((stream) =>
      [...readEventsOfType(stream, ["turn.start", "turn.resume"])].some(
        ({ payload }) => payload.provider_turn_id === event.parentTurnId,
      ),
    )?.sessionId;
  }
}
