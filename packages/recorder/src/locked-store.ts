import type { CheckpointWriter, Snapshot, SnapshotOptions } from "@turnal/checkpoint-store";
import {
  type CheckpointPayload,
  type EventDraft,
  type EventPayloads,
  type EventType,
  WORKSPACE_SESSION,
} from "@turnal/event-log";
import type { Redactor } from "@turnal/redaction";
import type { Config, Workspace } from "@turnal/workspace";
import type { SessionLog } from "./session-log.js";
import { StoredText } from "./stored-text.js";
import { type Captured, checkpointPayload, TurnBatch } from "./turn-batch.js";

export interface StoreParts {
  workspace: Workspace;
  config: Config;
  checkpoints: CheckpointWriter;
  session(sessionId: string): SessionLog;
  redactor(): Redactor | undefined;
  flush(): Promise<void>;
}

/** The store while its lock is held. Only `Recorder.withLock` hands one out. */
export class LockedStore {
  readonly workspace: Workspace;
  readonly config: Config;
  readonly #parts: StoreParts;

  constructor(parts: StoreParts) {
    this.workspace = parts.workspace;
    this.config = parts.config;
    this.#parts = parts;
  }

  /** Stats every file, whatever a watcher says, unless `reread` narrows it. */
  snapshot(options: Omit<SnapshotOptions, "config" | "thorough"> = {}): Promise<Snapshot> {
    return this.#parts.checkpoints.snapshot({ ...options, config: this.config, thorough: true });
  }

  /** Makes a snapshot a checkpoint outside any turn, which rollback takes as a target. */
  keep(snapshot: Snapshot, origin: NonNullable<CheckpointPayload["origin"]>, message?: string): CheckpointPayload {
    const payload = {
      origin,
      message: message && (this.#parts.redactor()?.mask(message) ?? message),
      ...checkpointPayload(this.commit(snapshot, `Workspace, ${origin}`)),
    };
    this.append("checkpoint", payload);
    return payload;
  }

  /** Commits a snapshot to a session's ref, with no event. */
  commit(snapshot: Snapshot, subject: string, sessionId: string = WORKSPACE_SESSION): Captured {
    const logTip = this.#parts.session(sessionId).writer.tip;
    return { ...this.#parts.checkpoints.commit(snapshot, { sessionId, subject, logTip }), snapshot };
  }

  /** Appends an event that belongs to no agent session. */
  append<Type extends EventType>(type: Type, payload: EventPayloads[Type]): void {
    this.appendTo(WORKSPACE_SESSION, [{ type, payload, time: new Date().toISOString() } as EventDraft]);
  }

  /** Appends finished events as they are, with one write. Gives the number of the last. */
  appendTo(sessionId: string, drafts: EventDraft[]): number {
    const session = this.#parts.session(sessionId);
    for (const draft of drafts) session.stage(draft);
    session.commit();
    return session.writer.tip.seq;
  }

  /** Ends a session's open turn, if it has one, so that what follows `present` is not put down to it. */
  async interruptTurn(sessionId: string, present: Snapshot): Promise<void> {
    const batch = this.batchAt(sessionId, present);
    await batch.interrupt();
    batch.session.commit();
  }

  /** A session's log, to stage events in and commit. */
  session(sessionId: string): SessionLog {
    return this.#parts.session(sessionId);
  }

  textFor(session: SessionLog): StoredText {
    return new StoredText(session.writer.stream, this.config.secrets, undefined, this.#parts.redactor());
  }

  /** For steps in a session's turns, whose checkpoint will be `present`. */
  batchAt(sessionId: string, present: Snapshot): TurnBatch {
    const session = this.session(sessionId);
    const capture = async (subject: string): Promise<Captured> => this.commit(present, subject, sessionId);
    const adapter = session.latestTurn?.adapter;
    return new TurnBatch({ session, time: new Date().toISOString(), adapter, capture });
  }

  /** Makes all that was written survive a power cut. */
  flush(): Promise<void> {
    return this.#parts.flush();
  }
}
