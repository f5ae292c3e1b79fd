// The outbox is every finished turn that the remote is not known to have. It is worked out from the log each time,
// so no kill can lose an entry, and nothing that was prepared under an older policy can leave under a newer one.
import type { ChangedFile } from "@turnal/checkpoint-store";
import type { History, RecordedTurn, Session } from "@turnal/history";
import { AppError } from "@turnal/platform";
import type { Redactor } from "@turnal/redaction";
import { type OnProgress, revisionOf } from "./ledger.js";
import { bundleIdOf, Projector } from "./projection.js";
import type { Sharing } from "./sharing.js";
import { type Bundle, MAX_BATCH_BUNDLES } from "./wire/format.js";

/** Where turns come from, and what finds the secrets in them. */
export interface TurnSource {
  history: History;
  redactor: Redactor;
}

export interface BlockedTurn {
  turn: string;
  reason: string;
}

export interface OutboxSummary {
  /** The turns that the next push publishes, oldest first. */
  pending: string[];
  sessions: number;
  oldest: string | undefined;
  blocked: BlockedTurn[];
  /** Turns that were published to another remote only, and stay there. */
  heldBack: number;
}

/** The one place that decides which sessions may leave at all. */
function isShareable(session: Session): boolean {
  return session.turnCount > 0;
}

export class Outbox {
  /** Oldest first. */
  readonly turns: RecordedTurn[] = [];
  readonly blocked: BlockedTurn[] = [];
  readonly heldBack: number = 0;
  readonly #sharing: Sharing;
  readonly #history: History;
  /** The sessions that were looked at, with the state that `settle` notes for them. */
  readonly #states = new Map<string, string>();

  constructor(sharing: Sharing, history: History) {
    this.#sharing = sharing;
    this.#history = history;
    const { ledger, key, channel, policy, policyHash } = sharing;
    const [remote] = channel.split("/");
    const settled = ledger.settledSessions();
    for (const session of history.sessions.filter(isShareable)) {
      const state = `${key.id} ${policyHash} ${session.eventCount} ${session.lastActivityAt}`;
      const [settledState, settledHeld] = settled.get(session.streamId)?.split("+") ?? [];
      if (settledState === state) {
        this.heldBack += Number(settledHeld);
        continue;
      }
      const finished = history.turnsOf(session).filter(({ finishedAt }) => finishedAt);
      const published = ledger.publications(key.id, finished.map(bundleIdOf));
      const here = new Map(
        published.filter((row) => row.channel === channel).map(({ id, revision }) => [id, revision]),
      );
      const onThisRemote = new Set(published.filter((row) => row.channel.startsWith(`${remote}/`)).map(({ id }) => id));
      const anywhere = new Set(published.map(({ id }) => id));
      let held = 0;
      for (const turn of finished.reverse()) {
        const id = bundleIdOf(turn);
        if (anywhere.has(id) && !onThisRemote.has(id) && !policy.include_existing_history) held++;
        else if (here.get(id) !== revisionOf(turn.finishedAt, turn.toolCalls)) this.turns.push(turn);
      }
      this.heldBack += held;
      this.#states.set(session.streamId, `${state}+${held}`);
    }
    this.turns.sort((left, right) => Date.parse(left.startedAt) - Date.parse(right.startedAt));
  }

  /** The bundles, a batch at a time. A turn whose scan fails is added to `blocked`, and the others go on. */
  async *batches(redactor: Redactor, onProgress?: OnProgress): AsyncGenerator<[RecordedTurn, Bundle][]> {
    const projector = new Projector(this.#sharing, redactor);
    for (let done = 0; done < this.turns.length; done += MAX_BATCH_BUNDLES) {
      onProgress?.({ done, total: this.turns.length });
      const turns = this.turns.slice(done, done + MAX_BATCH_BUNDLES);
      const changes = await changesOfTurns(this.#history, turns);
      const batch = turns.flatMap((turn): [RecordedTurn, Bundle][] => {
        try {
          return [[turn, projector.project(turn, changes.get(turn))]];
        } catch (error) {
          this.blocked.push({ turn: turn.label, reason: blockReason(error) });
          this.#states.delete(turn.session.streamId);
          return [];
        }
      });
      if (batch.length > 0) yield batch;
    }
  }

  /** Call it once the remote has every batch. */
  settle(): void {
    this.#sharing.ledger.settle(this.#states);
  }
}

/** What a push would do now. It scans every pending turn, and contacts nobody. */
export async function summariseOutbox(
  sharing: Sharing,
  source: TurnSource,
  onProgress?: OnProgress,
): Promise<OutboxSummary> {
  const outbox = new Outbox(sharing, source.history);
  const turns: RecordedTurn[] = [];
  for await (const batch of outbox.batches(source.redactor, onProgress)) turns.push(...batch.map(([turn]) => turn));
  return {
    pending: turns.map(({ label }) => label),
    sessions: new Set(turns.map(({ session }) => session)).size,
    oldest: turns[0]?.startedAt,
    blocked: outbox.blocked,
    heldBack: outbox.heldBack,
  };
}

/** Exactly what would leave for one turn under the present policy. */
export async function previewTurn(
  sharing: Sharing,
  { history, redactor }: TurnSource,
  turn: RecordedTurn,
): Promise<Bundle> {
  const hint = "Preview another turn; `turnal log` lists them.";
  if (!turn.finishedAt)
    throw new AppError("open-turn", `${turn.label} is still at work, and only finished turns are shared.`, { hint });
  if (!isShareable(turn.session)) throw new AppError("blocked-turn", `${turn.label} is not shared.`, { hint });
  const changes = await changesOfTurns(history, [turn]);
  try {
    return new Projector(sharing, redactor).project(turn, changes.get(turn));
  } catch (error) {
    throw new AppError("blocked-turn", `${turn.label} will not be shared: ${blockReason(error)}.`, { hint });
  }
}

/** Another error's message might quote the text that was being scanned. */
function blockReason(error: unknown): string {
  return error instanceof AppError ? error.message : "the scan for secrets failed";
}

/** Leaves out the turns whose snapshots were never taken, or are gone. */
async function changesOfTurns(history: History, turns: RecordedTurn[]): Promise<Map<RecordedTurn, ChangedFile[]>> {
  const captured = turns.filter(({ pre, post }) => pre && post);
  const ranges = captured.map(({ pre, post }) => ({ from: pre?.commit_sha as string, to: post?.commit_sha as string }));
  try {
    const changes = await history.changesOf(ranges);
    return new Map(captured.map((turn, at) => [turn, changes[at] ?? []]));
  } catch (error) {
    if (!(error instanceof AppError) || error.code === "git-missing") throw error;
    const changes = new Map<RecordedTurn, ChangedFile[]>();
    for (const turn of captured.length > 1 ? captured : []) {
      for (const [, files] of await changesOfTurns(history, [turn])) changes.set(turn, files);
    }
    return changes;
  }
}
