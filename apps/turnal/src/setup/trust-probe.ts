import { createInterface } from "node:readline";
import type { Adapter, TrustProbe } from "@turnal/adapters-sdk";
import { AppError, toAppError } from "@turnal/platform";
import { execa } from "execa";

const PROBE_TIMEOUT_MS = 15_000;

export interface CaptureReport {
  agent: string;
  notes: string[];
  problems: AppError[];
}

/** Says where an agent may not run the hooks, and asks the agent itself if it can be asked. */
export async function probeCapture(adapter: Adapter, root: string): Promise<CaptureReport> {
  const { agent, displayName, captureLimit, trustProbe, trustStep, launch } = adapter;
  const report: CaptureReport = { agent, notes: captureLimit ? [captureLimit] : [], problems: [] };
  if (!trustProbe) return report;
  try {
    const obstacles = await converse(launch.executables[0] as string, trustProbe, root);
    if (!obstacles)
      return { ...report, notes: [...report.notes, `${displayName} is not on PATH, so its trust is not known.`] };
    if (obstacles.length === 0) report.notes.push(`${displayName} trusts Turnal's hooks.`);
    report.problems = obstacles.map(
      (obstacle) =>
        new AppError("hooks-untrusted", `${displayName} will not record: ${obstacle}.`, { hint: trustStep }),
    );
  } catch (cause) {
    const message = `${displayName} could not be asked whether it trusts the hooks: ${toAppError(cause).message}.`;
    report.problems = [
      new AppError("probe-failed", message, { hint: `Check that \`${launch.executables[0]}\` runs here.`, cause }),
    ];
  }
  return report;
}

/** Gives `undefined` if the agent is not installed. */
async function converse(executable: string, probe: TrustProbe, root: string): Promise<string[] | undefined> {
  const options = { cwd: root, reject: false, buffer: false, stderr: "ignore", forceKillAfterDelay: 1000 } as const;
  const child = execa(executable, probe.arguments, options);
  const send = (message: object): boolean => child.stdin.write(`${JSON.stringify(message)}\n`);
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  try {
    send(probe.opening);
    for await (const line of createInterface({ input: child.stdout, signal })) {
      const step = probe.next(line.startsWith("{") ? JSON.parse(line) : undefined, root);
      if ("obstacles" in step) return step.obstacles;
      step.send.forEach(send);
    }
  } finally {
    child.stdin.end();
    child.stdout.destroy();
    child.kill();
  }
  if (signal.aborted) throw new Error(`it did not answer within ${PROBE_TIMEOUT_MS / 1000} s`);
  if ((await child).code === "ENOENT") return undefined;
  throw new Error("it ended without an answer");
}
