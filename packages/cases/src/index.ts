export { type ApplyRequest, attemptToApply, planApply } from "./apply.js";
export { type AttemptOptions, type FinishedAttempt, runAttempt } from "./attempt.js";
export {
  type Attempt,
  type AttemptResult,
  byPrefix,
  type Case,
  caseHolding,
  findCase,
  findFinishedAttempt,
  listCases,
} from "./case-book.js";
export { caseFor, deleteCase, requireDeletable, selectAttempt, storeCase } from "./case-changes.js";
export { type Instruction, instructionOf, type Readiness, readinessOf, sourceTurnOf } from "./readiness.js";
