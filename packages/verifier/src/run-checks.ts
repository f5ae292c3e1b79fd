import { supervise } from "@turnal/platform";
import type { VerifyCheck } from "@turnal/workspace";
import { type Contract, durationMs, requireValid } from "./contract.js";
import type { CheckResult, CheckRun } from "./report.js";

export interface CheckEvents {
  /** Ends the running check's processes, and throws the signal's reason. */
  signal?: AbortSignal | undefined;
  onCheckStart?: ((check: VerifyCheck) => void) | undefined;
  onCheckEnd?: ((result: CheckResult) => void) | undefined;
}

/** Where checks run. An `EvaluationFolder` is one. */
export interface CheckPlace {
  path: string;
  /** Default: this process's. */
  env?: NodeJS.ProcessEnv | undefined;
  /** Rewrites each word of a command. */
  redirect?(word: string): string;
}

/** Runs the setup command and then every check, in order. The caller sees to their approval. */
export async function runChecks(contract: Contract, place: CheckPlace, events: CheckEvents = {}): Promise<CheckRun> {
  requireValid(contract);
  const start = new Date();
  const setup = contract.setup && (await runCheck(contract.setup, place, events));
  const checks: CheckResult[] = [];
  if (!setup || setup.status === "passed") {
    for (const check of contract.checks) checks.push(await runCheck(check, place, events));
  }
  const all = setup ? [setup, ...checks] : checks;
  const counted = (wanted: CheckResult["status"]): number => checks.filter(({ status }) => status === wanted).length;
  const infrastructureErrors = all.flatMap((check) => check.infrastructure_errors ?? []).length;
  const passed = infrastructureErrors === 0 && all.every(({ status }) => status === "passed");
  return {
    ...timesSince(start),
    setup,
    checks,
    summary: {
      outcome: passed ? "passed" : "failed",
      total: contract.checks.length,
      passed: counted("passed"),
      failed: counted("failed"),
      timed_out: counted("timed_out"),
      launch_error: counted("launch_error"),
      infrastructure_errors: infrastructureErrors,
    },
  };
}

async function runCheck(check: VerifyCheck, place: CheckPlace, events: CheckEvents): Promise<CheckResult> {
  const { signal } = events;
  const redirect = (word: string): string => place.redirect?.(word) ?? word;
  const start = new Date();
  events.onCheckStart?.(check);
  const options = { cwd: place.path, env: place.env, timeoutMs: durationMs(check.timeout), signal };
  const run = await supervise(redirect(check.command), check.args.map(redirect), options);
  signal?.throwIfAborted();
  const exited = run.exitCode === 0 ? "passed" : "failed";
  const status = run.ending === "not-started" ? "launch_error" : run.ending === "timed-out" ? "timed_out" : exited;
  const advice = /\s/.test(check.command) ? ". No shell is used: give the program and each argument separately" : "";
  const result: CheckResult = {
    ...check,
    status,
    ...timesSince(start),
    timed_out: status === "timed_out",
    exit_code: run.exitCode,
    signal: run.signal,
    launch_error: run.launchError && run.launchError + advice,
    infrastructure_errors: run.containmentErrors.length > 0 ? run.containmentErrors : undefined,
    stdout: run.stdout.text,
    stderr: run.stderr.text,
    stdout_truncated: run.stdout.truncated,
    stderr_truncated: run.stderr.truncated,
    stdout_tail: run.stdout.tail,
    stderr_tail: run.stderr.tail,
  };
  events.onCheckEnd?.(result);
  return result;
}

function timesSince(start: Date): Pick<CheckRun, "started_at" | "finished_at" | "duration_ms"> {
  const end = new Date();
  return {
    started_at: start.toISOString(),
    finished_at: end.toISOString(),
    duration_ms: end.getTime() - start.getTime(),
  };
}
