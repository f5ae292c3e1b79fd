import { type ChangedFile, changedFiles } from "@turnal/checkpoint-store";
import type { History } from "@turnal/history";
import { AppError } from "@turnal/platform";
import {
  type CheckEvents,
  type Contract,
  checkpointName,
  EvaluationFolder,
  type EvaluationOptions,
  requireValid,
  type VerifyReport,
  verifyFolder,
} from "@turnal/verifier";
import { type Cause, causeBetween } from "./culprit.js";
import { findTransition, mostTries } from "./find-transition.js";
import { type Checkpoint, candidateTurns, type SearchSpace, type State, statesOf } from "./states.js";

export interface BisectPlan {
  states: number;
  from: Checkpoint;
  to: Checkpoint;
  mostRuns: number;
}

export interface BisectRun {
  checkpoint: Checkpoint;
  passed: boolean;
  report: VerifyReport;
  /** What it took to bring the folder to this state. */
  preparationMs: number;
}

export interface BisectOptions extends SearchSpace, Omit<EvaluationOptions, "movable">, CheckEvents {
  /** The caller sees to its approval. */
  contract: Contract;
  onPlan?: ((plan: BisectPlan) => void) | undefined;
  onRunStart?: ((checkpoint: Checkpoint) => void) | undefined;
  onRun?: ((run: BisectRun) => void) | undefined;
}

export type BisectResult = { plan: BisectPlan; runs: BisectRun[] } & (
  | { kind: "good-fails" | "bad-passes" }
  | { kind: "found"; lastGood: BisectRun; firstBad: BisectRun; cause: Cause; files: ChangedFile[] }
);

/** Finds two neighbouring recorded states of which the first passes the checks and the second does not. */
export async function bisect(history: History, options: BisectOptions): Promise<BisectResult> {
  const { workspace } = history;
  requireValid(options.contract);
  const timeline = await history.timeline(options.onProgress);
  const candidates = candidateTurns(history, timeline, options);
  const states = await statesOf(history, timeline, candidates, options);
  const stateAt = (index: number): State => states.at(index) as State;
  const plan = {
    states: states.length,
    from: stateAt(0).first,
    to: stateAt(-1).last,
    mostRuns: mostTries(states.length),
  };
  options.onPlan?.(plan);

  const runs = new Map<number, BisectRun>();
  const search = findTransition(states.length);
  let step = search.next();
  let folder: EvaluationFolder | undefined;
  try {
    while (!step.done) {
      const { first: checkpoint, content } = stateAt(step.value);
      options.onRunStart?.(checkpoint);
      const start = performance.now();
      await folder?.moveTo(content);
      folder ??= await EvaluationFolder.create(workspace, content, { ...options, movable: true });
      const preparationMs = performance.now() - start;
      const report = await verifyFolder(folder, checkpointName(checkpoint), options.contract, options);
      requireVerdict(report);
      const run = { checkpoint, passed: report.summary.outcome === "passed", report, preparationMs };
      runs.set(step.value, run);
      options.onRun?.(run);
      step = search.next(run.passed);
    }
  } finally {
    folder?.remove();
  }

  const transition = step.value;
  const common = { plan, runs: [...runs.values()] };
  if (transition.kind !== "found") return { ...common, kind: transition.kind };
  const [lastGood, firstBad] = [runs.get(transition.lastGood), runs.get(transition.firstBad)] as [BisectRun, BisectRun];
  const [good, bad] = [stateAt(transition.lastGood).last, firstBad.checkpoint];
  const { files } = await changedFiles(workspace, { from: good.commit, to: bad.commit });
  return { ...common, kind: "found", lastGood, firstBad, cause: causeBetween(timeline, good, bad, candidates), files };
}

/** A check that could not run says nothing about the state. */
function requireVerdict({ setup, checks, target }: VerifyReport): void {
  for (const check of setup ? [setup, ...checks] : checks) {
    const problem = check.launch_error ?? check.infrastructure_errors?.[0];
    if (!problem) continue;
    throw new AppError(
      "check-unusable",
      `The search stopped at ${target.display}, because "${check.name}" could not run: ${problem}.`,
      {
        hint: "Correct the command, or give --good a checkpoint that has the program.",
      },
    );
  }
}
