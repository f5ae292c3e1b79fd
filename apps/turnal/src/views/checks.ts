import { stripVTControlCharacters } from "node:util";
import type { CheckResult, Supplied } from "@turnal/verifier";
import { count, some } from "../terminal/format.js";
import { dim, type Line, type Segment, styled } from "../terminal/output.js";

const SHOWN_LINES = 40;
const SHOWN_LINE_LENGTH = 400;

export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)}ms` : `${(milliseconds / 1000).toFixed(1)}s`;
}

export function verdict(passed: boolean): Segment {
  return passed ? styled("green", "PASS") : styled("red", "FAIL");
}

/** Such as "exit 1". */
export function failureOf({ status, timeout, launch_error, exit_code, signal }: CheckResult): string {
  if (status === "timed_out") return `timed out after ${timeout}`;
  return launch_error ?? (signal ? `ended by ${signal}` : `exit ${exit_code}`);
}

export function checkLines(check: CheckResult): Line[] {
  const passed = check.status === "passed";
  return [
    [
      "  ",
      verdict(passed),
      `  ${check.name}  `,
      dim(duration(check.duration_ms)),
      passed ? "" : `  ${failureOf(check)}`,
    ],
    ...(passed ? [] : outputLines(check)),
    ...(check.infrastructure_errors ?? []).map((problem) => styled("red", `    ${problem}`)),
  ];
}

/** The end of each stream, where test runners say what failed. */
export function outputLines(check: CheckResult): Line[] {
  return [check.stdout_tail ?? check.stdout, check.stderr_tail ?? check.stderr].flatMap((text): Line[] => {
    const plain = stripVTControlCharacters(text)
      .replace(/^(\s*\n)+/, "")
      .trimEnd();
    const lines = plain ? plain.split(/\r?\n/) : [];
    // A progress bar redraws its line after each carriage return.
    const shown = lines
      .slice(-SHOWN_LINES)
      .map((line) => `    ${line.slice(line.lastIndexOf("\r") + 1).slice(0, SHOWN_LINE_LENGTH)}`);
    return lines.length > SHOWN_LINES ? [dim("    (earlier output is in --json)"), ...shown] : shown;
  });
}

export function suppliedLines({ dependencies }: Supplied): Line[] {
  const total = count(
    dependencies.reduce((sum, { files }) => sum + files, 0),
    "file",
  );
  const folders = dependencies.map(({ path }) => path);
  return folders.length > 0 ? [dim(`Supplied a private copy of ${some(folders, 3)} (${total}).`)] : [];
}

export function lockfileLines(label: string, { differing_lockfiles: lockfiles }: Supplied): Line[] {
  const text = `${some(lockfiles)} at ${label} differs from the live one, so the supplied dependencies may not fit. Set evaluation.setup to install the right ones.`;
  return lockfiles.length > 0 ? [styled("yellow", text)] : [];
}
