import {
  ancestorsOf,
  type BytePath,
  type CheckpointState,
  readCheckpoint,
  readGitState,
  restoreTemporaryName,
  type Snapshot,
  verifyObjects,
} from "@turnal/checkpoint-store";
import { AppError, toAppError } from "@turnal/platform";
import type { LockedStore } from "@turnal/recorder";
import { applyPlan, requireWritable } from "./apply.js";
import {
  describeRestore,
  type Journal,
  RECOVERY_HINT,
  type RestoreTarget,
  removeJournal,
  writeJournal,
} from "./journal.js";
import { isEmptyPlan, type RestorePlan, summarise } from "./model.js";
import { type PlanInput, planRestore } from "./plan.js";
import { applyGitState, branchesOf, keepCommits, planGitRestore } from "./workspace-git.js";

export interface RestoreProgress {
  step: "safety" | "journal" | "file" | "restored" | "recorded";
  /** Files changed so far, of `total`. */
  done: number;
  total: number;
}

export interface RestoreResult {
  plan: RestorePlan;
  /** The workspace just before. Restoring it undoes this restore. */
  safety: Journal["safety"];
  /** What the safety checkpoint holds. */
  before: Snapshot;
}

export interface Restore extends Pick<PlanInput, "selection" | "protectedPaths" | "leftoverFolders"> {
  target: RestoreTarget;
  /** Paths to look at even if the rules now in force leave them out. */
  alsoCapture?: BytePath[] | undefined;
  onProgress?: ((progress: RestoreProgress) => void) | undefined;
}

export interface PreparedRestore {
  plan: RestorePlan;
  present: Snapshot;
  targetState: CheckpointState;
}

const MAX_PLANNING_ROUNDS = 5;

/** Plans until the snapshot behind the plan holds, fresh from disk, every path that the plan touches. */
export async function prepareRestore(store: LockedStore, restore: Restore): Promise<PreparedRestore> {
  const { workspace } = store;
  // Git reads the target while this process stats the workspace.
  const [targetState, first] = await Promise.all([readCheckpoint(workspace, restore.target.commit), store.snapshot()]);
  let named = restore.alsoCapture ?? [...targetState.manifest.named].filter(restore.selection.includes);
  const gitTarget = restore.target.gitState ? await readGitState(workspace, restore.target.gitState) : undefined;
  const withGitState = gitTarget && { branches: [...branchesOf(gitTarget).keys()] };
  let present = named.length > 0 ? await store.snapshot({ named }) : first;
  for (let round = 0; round < MAX_PLANNING_ROUNDS; round++) {
    const plan = await planRestore({ ...restore, workspace, present, target: targetState });
    const namesMore = plan.named.length > named.length;
    named = plan.named;
    const checked = await store.snapshot({ named, withGitState, reread: plan.changes.map(({ path }) => path) });
    const asPlanned = checked.tree === present.tree && (namesMore || checked.manifestCommit === present.manifestCommit);
    if (asPlanned && gitTarget) plan.git = await planGitRestore(workspace, checked.gitState, gitTarget);
    if (asPlanned) return { plan, present: checked, targetState };
    present = checked;
  }
  throw new AppError("workspace-busy", "The files to restore keep changing. Nothing was changed.", {
    hint: "Stop whatever is writing to them, and try again.",
  });
}

export interface ExecuteOptions {
  /** The session whose open turn this restore ends. */
  interruptSession?: string | undefined;
  /** For the history, if the user named paths. */
  paths?: string[] | undefined;
  /** The journal of the restore that this one recovers. It stays as it is until the end. */
  recovering?: Journal | undefined;
}

/** Safety checkpoint, journal, files, event: in that order, each on disk before the next begins. */
export async function executeRestore(
  store: LockedStore,
  { target, onProgress }: Restore,
  { plan, present, targetState }: PreparedRestore,
  { interruptSession, paths, recovering }: ExecuteOptions,
): Promise<RestoreResult> {
  const { workspace } = store;
  const total = plan.changes.length;
  let done = 0;
  const report = (step: RestoreProgress["step"]): void => onProgress?.({ step, done, total });

  requireWritable(workspace.root, plan);
  // Both what comes back and what gives way must be readable from the store, not merely believed to be there.
  await verifyObjects(
    workspace,
    plan.changes.flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat()),
  );
  const kept = store.keep(present, "safety", `Before the ${describeRestore(target)}`);
  const safety = { commit: kept.commit_sha, ref: kept.ref, gitState: kept.git_state };
  if (interruptSession && !isEmptyPlan(plan)) await store.interruptTurn(interruptSession, present);
  await store.flush();
  if (plan.git) await keepCommits(workspace, plan.git, safety.commit);
  report("safety");

  const touched = [...plan.changes.map(({ path }) => path), ...plan.foldersToCreate, ...plan.folderModes.keys()];
  const journal = recovering ?? newJournal(target, safety, [...touched, ...plan.foldersToPrune]);
  if (!recovering) writeJournal(workspace, journal);
  report("journal");
  try {
    const onChanged = (): void => {
      done++;
      report("file");
    };
    const temporaryName = restoreTemporaryName(journal.safety.commit);
    await applyPlan(store, plan, { manifest: targetState.manifest, temporaryName, onChanged });
    if (plan.git) await applyGitState(workspace, plan.git.to);
    writeJournal(workspace, { ...journal, phase: "restored" });
    report("restored");

    const result = store.commit(await store.snapshot({ reread: touched }), "Workspace, after a rollback");
    store.append("rollback", {
      target: target.name,
      target_session: target.session,
      turn: target.turn,
      phase: target.phase,
      mode: target.merge ?? (plan.git ? "workspace-git" : "checkpoint"),
      commit_sha: target.commit,
      safety_commit_sha: safety.commit,
      safety_ref: safety.ref,
      result_commit_sha: result.commit,
      paths,
      change_summary: summarise(plan),
    });
    await store.flush();
    report("recorded");
  } catch (error) {
    const untouched = done === 0 && total > 0 && !recovering;
    if (untouched) removeJournal(workspace);
    const { code, message, hint } = toAppError(error);
    const state = untouched
      ? "No file was changed."
      : `${done} of ${total} files were restored. The state before is kept as ${safety.commit} (${safety.ref}).`;
    const details = { done, total, safety_commit_sha: safety.commit, safety_ref: safety.ref };
    const nextSteps = [hint, untouched ? undefined : RECOVERY_HINT].filter(Boolean).join("\n");
    throw new AppError(code, `The ${target.merge ?? "rollback"} stopped: ${message}\n${state}`, {
      hint: nextSteps,
      details,
      cause: error,
    });
  }
  removeJournal(workspace);
  return { plan, safety, before: present };
}

function newJournal(target: RestoreTarget, safety: Journal["safety"], touched: BytePath[]): Journal {
  const paths = [...new Set(touched.flatMap((path) => [...ancestorsOf(path), path]))];
  return { phase: "restoring", started_at: new Date().toISOString(), target, safety, paths };
}
