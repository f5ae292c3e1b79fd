import {
  type DerivedCheckpoint,
  deriveCheckpoint,
  pathText,
  type Snapshot,
  toBytePath,
  wasDenied,
} from "@turnal/checkpoint-store";
import { AppError } from "@turnal/platform";
import type { LockedStore } from "@turnal/recorder";
import { describeRestore, type RestoreTarget, requireNoJournal } from "./journal.js";
import type { RestorePlan } from "./model.js";
import { executeRestore, type PreparedRestore, prepareRestore, type Restore, type RestoreResult } from "./restore.js";
import { protectedPathsOf, type RollbackRequest, requireTree } from "./rollback.js";
import { isWithin, selectBeneath, selectExactly } from "./selection.js";
import { type Conflict, type MergeStep, sameContent, ThreeWayMerge } from "./three-way.js";

export interface MergeRequest extends Omit<RollbackRequest, "target"> {
  /** Merged in this order. */
  steps: MergeStep[];
  /** How the history names the merge, such as `{ merge: "revert", name: "claude-7f2a:3" }`. */
  source: Omit<RestoreTarget, "commit" | "merge"> & { merge: "revert" | "apply" };
  /** Go ahead despite conflicts: lines get markers, and any other conflict keeps what is there. */
  conflictMarkers?: boolean | undefined;
}

export interface MergePreview {
  /** What happens if there is no conflict, or with `conflictMarkers`. */
  plan: RestorePlan;
  conflicts: Conflict[];
}

export interface MergeResult extends RestoreResult, MergePreview {}

export interface PlannedMerge extends MergePreview {
  /** Carries it out. Call it before the store's lock is released. */
  apply(): Promise<MergeResult>;
}

interface PreparedMerge {
  restore: Restore;
  prepared: PreparedRestore;
  merged: DerivedCheckpoint;
  conflicts: Conflict[];
}

export async function previewMerge(store: LockedStore, request: MergeRequest): Promise<PlannedMerge> {
  const merge = await prepareMerge(store, request);
  return { plan: merge.prepared.plan, conflicts: merge.conflicts, apply: () => applyMerge(store, request, merge) };
}

/**
 * Merges changes into the workspace by three-way merge, with a safety checkpoint and a journal like any rollback.
 * On a conflict it changes nothing and throws `merge-conflict`, with the conflicts in `details.conflicts`.
 */
export async function mergeIntoWorkspace(store: LockedStore, request: MergeRequest): Promise<MergeResult> {
  return (await previewMerge(store, request)).apply();
}

async function applyMerge(
  store: LockedStore,
  request: MergeRequest,
  { restore, prepared, merged, conflicts }: PreparedMerge,
): Promise<MergeResult> {
  if (conflicts.length > 0 && !request.conflictMarkers) {
    const listed = conflicts.map((conflict) => ({ ...conflict, path: pathText(conflict.path) }));
    const message = `The ${describeRestore(request.source)} conflicts with other changes. Nothing was changed.`;
    throw new AppError("merge-conflict", message, { details: { conflicts: listed } });
  }
  // A ref must lead to the result for as long as an interrupted merge may be resumed.
  const { commit } = store.commit({ ...merged, startMs: 0, hinted: false }, "Merge result");
  const { interruptSession, paths } = request;
  const options = { interruptSession, paths: paths?.length ? paths : undefined };
  const result = await executeRestore(store, { ...restore, target: { ...restore.target, commit } }, prepared, options);
  return { ...result, conflicts };
}

async function prepareMerge(store: LockedStore, request: MergeRequest): Promise<PreparedMerge> {
  const { source, paths = [], onProgress } = request;
  requireNoJournal(store.workspace);
  const present = await store.snapshot();
  requireTree(present, request.expectWorkspaceTree);
  const merge = await mergeOnto(store, present, request);
  const merged = await deriveCheckpoint(store.workspace, present, merge.edits);
  const restore = {
    target: { ...source, commit: merged.commit },
    selection: { ...selectExactly([...merge.edits.keys()]), names: selectBeneath(paths.map(toBytePath)).names },
    protectedPaths: protectedPathsOf(request),
    onProgress,
  };
  const prepared = await prepareRestore(store, restore);
  const { plan } = prepared;
  // The plan saw each file fresh from disk. A merge with anything else would drop an edit.
  const stale = plan.changes.find(({ path, before }) => !sameContent(before, merge.original(path)));
  if (stale) {
    throw new AppError("workspace-busy", `${pathText(stale.path)} is not as the merge found it. Nothing was changed.`, {
      hint: "Stop whatever is writing to it, and try again.",
    });
  }
  const blocked = plan.kept.filter(({ reason }) => reason === "blocked");
  plan.kept = [...plan.kept.filter((kept) => !blocked.includes(kept)), ...merge.kept.values()];
  const conflicts = [
    ...merge.conflicts.values(),
    ...blocked.map(({ path }): Conflict => ({ path, kind: "blocked", hunks: [] })),
  ];
  return { restore, prepared, merged, conflicts };
}

async function mergeOnto({ workspace }: LockedStore, present: Snapshot, request: MergeRequest): Promise<ThreeWayMerge> {
  const { includes, names } = selectBeneath((request.paths ?? []).map(toBytePath));
  const guarded = new Set(protectedPathsOf(request));
  const merge = new ThreeWayMerge(workspace, present, {
    label: describeRestore(request.source),
    includes,
    reasonToKeep(path) {
      if (wasDenied(present.manifest, path)) return "denied";
      return isWithin(guarded, path) && !names(path) ? "protected" : undefined;
    },
  });
  await merge.run(request.steps);
  return merge;
}
