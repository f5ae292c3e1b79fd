import {
  type EventDraft,
  foldTurn,
  type LogEvent,
  LogWriter,
  readLogBackward,
  type Stream,
  type Turn,
  WORKSPACE_SESSION,
} from "@turnal/event-log";

/** How far back a late event can still find its turn. A hook reads no more than this, however long the session is. */
const RECENT_TURNS = 4;
/** These may be appended at any time, and say nothing of where the session stands. */
const FROM_TRANSCRIPT: LogEvent["type"][] = ["usage", "tool.failure", "transcript.read"];

/** The end of one session's log, as the recorder needs it. Use it only while holding the store's lock. */
export class SessionLog {
  readonly writer: LogWriter;
  /** Unset while the log is empty. */
  lastType: LogEvent["type"] | undefined;
  /** Of the last event that an agent reported. */
  lastSourceId: string | undefined;
  #turns = new Map<number, Turn>();
  /** Source and delivery ids, each with the newest turn at the time. */
  #seen = new Map<string, number>();
  #latestNumber = 0;
  #staged: EventDraft[] = [];

  constructor(stream: Stream) {
    this.writer = new LogWriter(stream);
  }

  get latestTurn(): Turn | undefined {
    return this.#turns.get(this.#latestNumber);
  }

  turnNumbered(number: number): Turn | undefined {
    return this.#turns.get(number);
  }

  turnNamed(providerTurnId: string | undefined): Turn | undefined {
    if (!providerTurnId) return undefined;
    return [...this.#turns.values()].findLast((turn) => turn.providerTurnIds.includes(providerTurnId));
  }

  hasSeen(id: string | undefined): boolean {
    return id !== undefined && this.#seen.has(id);
  }

  /** Reads the tail again if another process has written, or if the last batch was never committed. */
  refresh(): void {
    if (this.writer.refresh() || this.#staged.length > 0) this.load();
  }

  /** Only reads, so it needs no lock. */
  load(): void {
    [this.#turns, this.#seen, this.#staged, this.#latestNumber] = [new Map(), new Map(), [], 0];
    this.lastType = this.lastSourceId = undefined;
    const { stream } = this.writer;
    if (stream.sessionId === WORKSPACE_SESSION) return;
    const tail: LogEvent[] = [];
    let starts = 0;
    for (const event of readLogBackward(stream)) {
      tail.push(event);
      if (event.type === "turn.start" && ++starts === RECENT_TURNS) break;
    }
    for (const event of tail.reverse()) this.#fold(event);
  }

  /** Adds an event to the next batch. The session looks at once as if it were written. Gives its sequence number. */
  stage(draft: EventDraft): number {
    const seq = this.writer.tip.seq + this.#staged.push(draft);
    this.#fold({ ...draft, seq, session_id: this.writer.stream.sessionId } as LogEvent);
    return seq;
  }

  /** One write, so that a kill leaves all of a hook's events or none. */
  commit(): void {
    if (this.#staged.length > 0) this.writer.append(this.#staged);
    this.#staged = [];
  }

  #fold(event: LogEvent): void {
    if (!FROM_TRANSCRIPT.includes(event.type)) this.lastType = event.type;
    if (event.delivery_id) this.lastSourceId = event.source_id;
    if (event.turn_id !== undefined) {
      this.#turns.set(event.turn_id, foldTurn(this.#turns.get(event.turn_id), event));
      this.#latestNumber = Math.max(this.#latestNumber, event.turn_id);
    }
    for (const id of [event.source_id, event.delivery_id]) if (id) this.#seen.set(id, this.#latestNumber);
    if (event.type !== "turn.start") return;
    const isOld = (number: number): boolean => number <= this.#latestNumber - RECENT_TURNS;
    for (const number of this.#turns.keys()) if (isOld(number)) this.#turns.delete(number);
    for (const [id, number] of this.#seen) if (isOld(number)) this.#seen.delete(id);
  }
}
