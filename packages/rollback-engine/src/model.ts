import type { BytePath, CheckpointState, FileDifference } from "@turnal/checkpoint-store";
import type { ChangeSummary } from "@turnal/event-log";
import type { GitPlan } from "./workspace-git.js";

export interface Change extends FileDifference {
  /** From the workspace's side: an added file is one that the restore brings back. */
  kind: "added" | "modified" | "deleted" | "mode_changed";
}

export type KeptReason =
  /** It matches the deny globs. */
  | "denied"
  /** The knowledge store, or a file that holds Turnal's hooks. */
  | "protected"
  | "nested-repository"
  /** The target cannot say whether it existed: it was ignored, too large or unreadable then. */
  | "not-captured-then"
  /** No checkpoint holds what is there now: it is ignored, too large or unreadable. */
  | "not-captured-now"
  /** Something that no checkpoint holds stands where a file or its folder should go. */
  | "blocked";

/** A path that differs from the target and stays as it is. */
export interface Kept {
  path: BytePath;
  reason: KeptReason;
}

export interface RestorePlan {
  changes: Change[];
  kept: Kept[];
  /** Removed if they turn out empty, deepest first. */
  foldersToPrune: BytePath[];
  /** Folders that were empty at the target. */
  foldersToCreate: BytePath[];
  folderModes: Map<BytePath, number>;
  /** Paths that the safety checkpoint must hold although the rules leave them out. */
  named: BytePath[];
  /** Set if the project's HEAD, branch and index are restored too. */
  git?: GitPlan | undefined;
  /** The workspace that the plan was made for. */
  present: CheckpointState;
}

export function summarise({ changes }: Pick<RestorePlan, "changes">): ChangeSummary {
  const summary = { total: changes.length, added: 0, modified: 0, deleted: 0, mode_changed: 0 };
  for (const { kind } of changes) summary[kind]++;
  return summary;
}

export function isEmptyPlan({ changes, foldersToCreate, folderModes, git }: RestorePlan): boolean {
  const gitStays = !git || JSON.stringify({ ...git.from, others: 0 }) === JSON.stringify({ ...git.to, others: 0 });
  return gitStays && changes.length + foldersToCreate.length + folderModes.size === 0;
}
