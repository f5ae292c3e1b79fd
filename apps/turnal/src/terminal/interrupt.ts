import { constants } from "node:os";
import { remark } from "./output.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Turns Ctrl+C into an abort, so that the work can end its processes and clean up. Gives the exit code. */
export async function interruptible(work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  const abort = (name: NodeJS.Signals): void => controller.abort(name);
  for (const name of SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } catch (error) {
    const { aborted, reason } = controller.signal;
    if (!aborted || (error as { code?: string }).code === "cleanup-failed") throw error;
    remark(["Cancelled."]);
    return 128 + constants.signals[reason as NodeJS.Signals];
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
  }
}
