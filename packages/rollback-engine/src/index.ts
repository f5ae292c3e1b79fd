export {
  describeRestore,
  type Journal,
  RECOVERY_HINT,
  type RestoreTarget,
  readJournal,
  requireNoJournal,
} from "./journal.js";
export {
  type MergePreview,
  type MergeRequest,
  type MergeResult,
  mergeIntoWorkspace,
  type PlannedMerge,
  previewMerge,
} from "./merge.js";
export { type Change, isEmptyPlan, type Kept, type KeptReason, type RestorePlan, summarise } from "./model.js";
export { recover } from "./recovery.js";
export type { RestoreProgress, RestoreResult } from "./restore.js";
export { previewRollback, type RollbackRequest, rollback } from "./rollback.js";
export type { Conflict, MergeStep } from "./three-way.js";
export type { GitPlan } from "./workspace-git.js";
