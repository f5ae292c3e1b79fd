import { runResident } from "@turnal/recorder/resident";
import { hookHost } from "./host.js";

/** The resident recorder. Hooks start it; `turnal recorder stop` ends it. */
export async function runResidentProcess([task = "", root = ""]: string[]): Promise<never> {
  const stop = new AbortController();
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => stop.abort());
  await runResident(hookHost(), task, root, stop.signal);
  process.exit(0);
}
