import type { Attempt, Case } from "@turnal/cases";
import type { VerifyReport } from "@turnal/verifier";
import { dim, type Segment, styled } from "../terminal/output.js";

/** Enough of an id to be unique in any real store. Every command takes it. */
export const shortName = (id: string): string => id.slice(0, id.indexOf("_") + 9);

export function statusOf({ status, result }: Attempt): Segment {
  if (status === "succeeded") return styled("green", status);
  return styled(
    status === "failed" ? "red" : "yellow",
    status === "failed" ? `failed (exit ${result?.exit_code})` : status,
  );
}

export function checksOf(report: VerifyReport | undefined): Segment {
  if (!report) return dim("-");
  const { outcome, passed, total } = report.summary;
  return styled(outcome === "passed" ? "green" : "red", `${passed}/${total} passed`);
}

export function attemptJson({ result, ...attempt }: Attempt, found: Case): object {
  const applied = found.applications.some(({ attempt_id }) => attempt_id === attempt.attempt_id);
  return { ...attempt, ...result, selected: found.selected_attempt_id === attempt.attempt_id, applied };
}

export function caseJson(found: Case): object {
  return { version: 1, ...found, attempts: found.attempts.map((attempt) => attemptJson(attempt, found)) };
}
