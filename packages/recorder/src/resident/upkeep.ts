import { needsPacking, packObjects } from "@turnal/checkpoint-store";
import { errorCode } from "@turnal/platform";
import { noteFailure } from "../failures.js";
import type { Recorder } from "../recorder.js";

/** How long the agent must have been quiet. */
const QUIET_MS = 3000;

/** The work that a resident recorder does while no agent waits for it. */
export class Upkeep {
  readonly #recorder: Recorder;
  readonly #timer: NodeJS.Timeout;
  readonly #stopping = new AbortController();
  #running: Promise<void> | undefined;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
    this.#timer = setTimeout(() => {
      this.#running ??= this.#run().finally(() => {
        this.#running = undefined;
      });
    }, QUIET_MS);
  }

  afterHook(atBoundary: boolean): void {
    this.#timer.refresh();
    if (atBoundary) setImmediate(() => this.#recorder.flush().catch((error) => this.#report(error)));
  }

  async stop(): Promise<void> {
    clearTimeout(this.#timer);
    this.#stopping.abort();
    await this.#running;
  }

  async #run(): Promise<void> {
    const recorder = this.#recorder;
    try {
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
