import type { BisectPlan, BisectResult, BisectRun, Cause, Checkpoint, Suspect } from "@turnal/bisect";
import type { History, RecordedTurn } from "@turnal/history";
import type { CheckResult, Contract } from "@turnal/verifier";
import { count, oneLine, shortId, showPath, some, terminalWidth } from "../terminal/format.js";
import { bold, dim, type Line, styled } from "../terminal/output.js";
import { changedFileJson } from "./changes.js";
import { duration, failureOf, lockfileLines, outputLines, suppliedLines, verdict } from "./checks.js";

type Found = Extract<BisectResult, { kind: "found" }>;

const DOUBTS: Record<NonNullable<Suspect["doubt"]>, string> = {
  excluded: "left out of the search",
  unfinished: "never finished",
  uncertain: "its snapshots do not settle what it changed",
};

export function planLine({ states, from, to }: BisectPlan, { checks }: Contract): Line {
  return `bisect ${count(states, "state")} from ${from.label} to ${to.label}, checks: ${checks.map(({ name }) => name).join(", ")}`;
}

export function runLine({ checkpoint, passed, report }: BisectRun, labelWidth: number): Line {
  return [
    "  ",
    verdict(passed),
    `  ${checkpoint.label.padEnd(labelWidth)}  `,
    dim(`${shortId(checkpoint.commit)}  ${duration(report.duration_ms)}`),
  ];
}

const field = (name: string, text: string): Line => [dim(`  ${`${name}:`.padEnd(9)}`), text];
const brief = (text: string | undefined): string => oneLine(text, terminalWidth() - 16);
const failedChecks = ({ report }: BisectRun): CheckResult[] =>
  [report.setup ?? [], report.checks].flat().filter(({ status }) => status !== "passed");
const failureLines = (run: BisectRun): Line[] =>
  failedChecks(run).flatMap((check) => [field("failed", `${check.name} ${failureOf(check)}`), ...outputLines(check)]);

export function outcomeLines(history: History, result: BisectResult, elapsedMs: number): Line[] {
  const { plan, runs } = result;
  const decisive = result.kind === "found" ? result.firstBad : (runs.at(-1) as BisectRun);
  const { supplied } = decisive.report;
  const closing = [
    ...(supplied ? [...suppliedLines(supplied), ...lockfileLines(decisive.checkpoint.label, supplied)] : []),
    `runs: ${runs.length} in ${duration(elapsedMs)}`,
  ];
  if (result.kind === "found") {
    const { firstBad, lastGood, cause, files } = result;
    return [
      `first bad: ${firstBad.checkpoint.label}`,
      `last good: ${lastGood.checkpoint.label}`,
      ...causeLines(history, cause),
      field(
        "changed",
        some(
          files.map(({ status, path }) => `${status} ${showPath(path)}`),
          20,
        ) || "nothing that both states capture",
      ),
      ...failureLines(firstBad),
      ...closing,
      ...nextStep(result),
    ];
  }
  return result.kind === "good-fails"
    ? [
        `The checks already fail at ${plan.from.label}.`,
        ...failureLines(decisive),
        ...closing,
        "Give --good a checkpoint at which they pass.",
      ]
    : [
        `The checks still pass at ${plan.to.label}.`,
        ...closing,
        "If they fail now, the cause is a later edit or a file that is not captured: see `turnal diff latest --workspace`.",
      ];
}

function causeLines(history: History, cause: Cause): Line[] {
  if (cause.kind === "outside")
    return [bold(`culprit: ${cause.byRollback ? "a rollback, or an edit" : "a change"} outside any turn`)];
  if (cause.kind === "ambiguous") {
    return [
      bold("culprit: ambiguous, one of these"),
      ...cause.suspects.map(
        ({ turn, doubt }): Line => [
          `  turn ${turn.label}  ${oneLine(turn.prompt, 60)}`,
          styled("yellow", doubt ? `  [${DOUBTS[doubt]}]` : ""),
        ],
      ),
      ...(cause.alsoOutside ? ["  a change that no turn made"] : []),
    ];
  }
  const { turn } = cause;
  const intents = history.eventsOf(turn).flatMap(({ type, payload }) => (type === "agent.intent" ? payload : []));
  return [
    bold(`culprit: turn ${turn.label}`),
    field("agent", [turn.adapter, turn.model].filter(Boolean).join(", ")),
    ...(turn.prompt ? [field("prompt", brief(turn.prompt))] : []),
    ...intents.map(({ problem, scope }) =>
      field("intent", `"${brief(problem)}"${scope?.length ? ` scope ${scope.join(", ")}` : ""}`),
    ),
    ...(intents.length === 0 ? [field("intent", "none was recorded")] : []),
  ];
}

const revertCommand = ({ cause }: Found): string | undefined =>
  cause.kind === "turn" ? `turnal revert ${cause.turn.label}` : undefined;

function nextStep(result: Found): Line[] {
  const revert = revertCommand(result);
  const diff = `turnal diff ${result.lastGood.checkpoint.label}..${result.firstBad.checkpoint.label}`;
  return [revert ? ["Take it back with: ", bold(revert)] : ["See the change with: ", bold(diff)]];
}

export function bisectJson(result: BisectResult, { checks }: Contract, elapsedMs: number): object {
  const { plan, runs } = result;
  const named = ({ label, commit, turn, phase }: Checkpoint): object => ({
    display: label,
    commit,
    session_id: turn?.sessionId,
    turn: turn?.number,
    phase,
  });
  const turnJson = ({ sessionId, number, label, adapter, model, prompt, intents }: RecordedTurn): object => ({
    session_id: sessionId,
    turn_id: number,
    label,
    adapter,
    model,
    prompt,
    intents: intents.map(({ problem }) => problem),
  });
  const found = result.kind === "found" ? result : undefined;
  const cause = found?.cause;
  return {
    schema_version: 1,
    outcome: cause?.kind ?? result.kind.replace("-", "_"),
    states: plan.states,
    good: named(plan.from),
    bad: named(plan.to),
    checks: checks.map(({ name }) => name),
    last_good: found && named(found.lastGood.checkpoint),
    first_bad: found && named(found.firstBad.checkpoint),
    culprit: cause?.kind === "turn" ? turnJson(cause.turn) : undefined,
    suspects:
      cause?.kind === "ambiguous" ? cause.suspects.map(({ turn, doubt }) => ({ ...turnJson(turn), doubt })) : undefined,
    files: found?.files.map(changedFileJson),
    revert: found && revertCommand(found),
    runs: runs.map(({ checkpoint, passed, preparationMs, report }) => ({
      ...named(checkpoint),
      passed,
      preparation_ms: Math.round(preparationMs * 10) / 10,
      report,
    })),
    duration_ms: elapsedMs,
  };
}
