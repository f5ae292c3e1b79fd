import { setImmediate } from "node:timers/promises";

/** Lets long synchronous work share the event loop with hooks and timers, and tells it when to stop. */
export class Pacer {
  stopped = false;
  readonly #sliceMs: number;
  #sliceStart = 0;

  constructor(sliceMs: number) {
    this.#sliceMs = sliceMs;
  }

  begin(): void {
    this.#sliceStart = performance.now();
  }

  get due(): boolean {
    return performance.now() - this.#sliceStart > this.#sliceMs;
  }

  async pause(): Promise<void> {
    await setImmediate();
    this.begin();
  }
}
