import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { needsPacking, packObjects } from "@turnal/checkpoint-store";
import { errorCode } from "@turnal/platform";
import { noteFailure } from "../failures.js";
import type { DeliveryOutcome } from "../hooks/deliver.js";
import type { HookHost } from "../hooks/run-hook.js";
import type { Recorder } from "../recorder.js";

/** How long the agent must have been quiet. */
const QUIET_MS = 3000;
/** What is left unread after this waits for the next turn, or for `turnal usage`. */
const LAST_READING_MS = 1000;

/** The work that a resident recorder does while no agent waits for it. */
export class Upkeep {
  readonly #recorder: Recorder;
  readonly #timer: NodeJS.Timeout;
  readonly #stopping = new AbortController();
  readonly #host: HookHost;
  /** Sessions whose transcripts may have grown since a turn ended. */
  readonly #unread = new Set<string>();
  #running: Promise<void> | undefined;
  #reading: Promise<void> = Promise.resolve();

  constructor(recorder: Recorder, host: HookHost) {
    this.#host = host;
    this.#recorder = recorder;
    this.#timer = setTimeout(() => {
      this.#running ??= this.#run().finally(() => {
        this.#running = undefined;
      });
    }, QUIET_MS);
  }

  afterHook({ atBoundary, endedIn }: DeliveryOutcome): void {
    if (endedIn) this.#unread.add(endedIn);
    this.#timer.refresh();
    if (atBoundary) setImmediate(() => this.#recorder.flush().catch((error) => this.#report(error)));
  }

  /** The sessions stay on the list until the agent has been quiet, because it may write its last rows late. */
  readTranscripts(): Promise<void> {
    const sessionIds = [...this.#unread];
    if (sessionIds.length === 0) return this.#reading;
    this.#reading = this.#reading
      .then(async () => {
        if (!existsSync(this.#recorder.workspace.layout.identity)) return;
        const problems = await this.#host.followTranscripts?.(this.#recorder, sessionIds, this.#stopping.signal);
        for (const problem of problems ?? []) this.#report(problem);
      })
      .catch((error) => this.#report(error));
    return this.#reading;
  }

  async stop(): Promise<void> {
    clearTimeout(this.#timer);
    await Promise.race([this.readTranscripts(), sleep(LAST_READING_MS, undefined, { ref: false })]);
    this.#stopping.abort();
    await Promise.all([this.#running, this.#reading]);
  }

  async #run(): Promise<void> {
    const recorder = this.#recorder;
    try {
      const reading = this.readTranscripts();
      this.#unread.clear();
      await reading;
      await recorder.flush();
      await recorder.checkpoints.saveCache();
      if (needsPacking(recorder.workspace))
        await packObjects(recorder.workspace, recorder.config, this.#stopping.signal);
    } catch (error) {
      // Loose objects are as good as packed ones, so a disk too full for packing is no failure.
      if (!this.#stopping.signal.aborted && errorCode(error) !== "disk-full") this.#report(error);
    }
    // An idle process would otherwise keep its garbage for hours.
    globalThis.gc?.();
  }

  #report(error: unknown): void {
    noteFailure(this.#recorder.workspace.layout, error);
  }
}
