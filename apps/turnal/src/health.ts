import { type Manifest, readCheckpoint } from "@turnal/checkpoint-store";
import type { History } from "@turnal/history";
import { AppError, toAppError } from "@turnal/platform";
import { listSpooled, readFailures } from "@turnal/recorder";
import { describeRestore, RECOVERY_HINT, readJournal } from "@turnal/rollback-engine";
import type { Workspace } from "@turnal/workspace";
import type { HookCheck } from "./setup/agent-hooks.js";
import { count, showPath, some, when } from "./terminal/format.js";

/** Runs one check. A check that cannot run is a problem too, and must not hide the others. */
export async function problemsFrom(check: () => AppError[] | Promise<AppError[]>): Promise<AppError[]> {
  try {
    return await check();
  } catch (error) {
    return [toAppError(error)];
  }
}

export function hookProblems(checks: HookCheck[]): AppError[] {
  return checks.flatMap(({ adapter, path, problems, error }) => {
    const hint = `Review the file, then run \`turnal init --agent ${adapter.agent}\`.`;
    const wording = { missing: "is missing for", changed: "has another command for" };
    const found = Object.entries(wording).flatMap(([kind, words]) => {
      const events = problems.filter((problem) => problem.kind === kind).map(({ event }) => event);
      return events.length > 0
        ? new AppError(`hook-${kind}`, `In ${path}, Turnal's hook ${words} ${some(events)}.`, { hint })
        : [];
    });
    return error ? [error] : found;
  });
}

export function captureProblems({ layout }: Workspace): AppError[] {
  const clear = "Once seen: turnal maintenance clear-hook-failures --yes";
  const failures = readFailures(layout).map(({ code, count: times, time, message, hint }) => {
    const text = `${count(times, "hook failure")} (${code}), the last at ${when(time)}: ${message}`;
    return new AppError("hook-failure", text, { hint: hint ? `${hint}\n${clear}` : clear });
  });
  const waiting = listSpooled(layout).length;
  const hint = "They are recorded as soon as the store is unlocked and has room.";
  return waiting > 0
    ? [...failures, new AppError("spooled", `${count(waiting, "hook event")} could not be recorded yet.`, { hint })]
    : failures;
}

export function journalProblems(workspace: Workspace): AppError[] {
  const journal = readJournal(workspace);
  if (!journal) return [];
  const { target, phase, safety } = journal;
  const message = `${target.merge ? "The" : "A"} ${describeRestore(target)} was interrupted in its phase "${phase}". The state before it is ${safety.commit}.`;
  return [new AppError("rollback-pending", message, { hint: RECOVERY_HINT })];
}

export async function damageProblems(history: History): Promise<AppError[]> {
  const hint = "Its intact events and every other session still work.";
  return [...history.damage(), ...(await history.findTruncation())].map(
    ({ sessionId, problem }) =>
      new AppError("damaged-log", `Session ${sessionId} is damaged or was tampered with: ${problem}.`, { hint }),
  );
}

export async function latestManifest(history: History): Promise<Manifest | undefined> {
  const commit = history.commitsStartingWith("", 1)[0]?.commit;
  return commit ? (await readCheckpoint(history.workspace, commit)).manifest : undefined;
}

export function partialProblems(manifest: Manifest | undefined): AppError[] {
  const unreadable = [...(manifest?.skipped ?? [])]
    .filter(([, reason]) => reason === "unreadable")
    .map(([path]) => showPath(path));
  if (unreadable.length === 0) return [];
  const hint = "Make them readable or add them to .gitignore. Rollback leaves them alone.";
  return [
    new AppError("partial-checkpoint", `The latest checkpoint is partial. Unreadable: ${some(unreadable)}.`, { hint }),
  ];
}
