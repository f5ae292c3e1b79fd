import { plain } from "./output.js";

/** Shows the present step on one line of a terminal, and clears it at the end. */
export async function withProgress<T>(work: (onProgress: (step: string) => void) => Promise<T>): Promise<T> {
  const { stderr } = process;
  const show = (step: string): void => {
    if (stderr.isTTY && process.env.TERM !== "dumb")
      stderr.write(`\r\x1b[K${plain(step).slice(0, (stderr.columns || 80) - 1)}`);
  };
  try {
    return await work(show);
  } finally {
    show("");
  }
}
