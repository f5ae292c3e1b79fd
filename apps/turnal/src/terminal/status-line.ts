import { inertText } from "@turnal/platform";
import { oneLine } from "./format.js";

const EVERY_MS = 200;

/** One line on a terminal that says what is running and for how long. Clear it before printing anything. */
export class StatusLine {
  #timer: NodeJS.Timeout | undefined;
  #text = "";
  #since = 0;
  #drawnAt = 0;

  show(text: string): void {
    if (!process.stderr.isTTY) return;
    [this.#text, this.#since] = [text, Date.now()];
    this.#timer ??= setInterval(() => this.#draw(`${Math.floor((Date.now() - this.#since) / 1000)} s`), EVERY_MS);
  }

  /** For work that keeps the timer from running. */
  readonly onProgress = ({ done, total }: { done: number; total: number }): void => {
    if (this.#timer && Date.now() - Math.max(this.#drawnAt, this.#since) > EVERY_MS / 2)
      this.#draw(`${done} of ${total}`);
  };

  clear(): void {
    clearInterval(this.#timer);
    if (this.#drawnAt) process.stderr.write("\r\x1b[K");
    [this.#timer, this.#drawnAt] = [undefined, 0];
  }

  #draw(detail: string): void {
    this.#drawnAt = Date.now();
    process.stderr.write(
      `\r${oneLine(inertText(`${this.#text} (${detail})`), (process.stderr.columns || 80) - 1)}\x1b[K`,
    );
  }
}
