import { pathText } from "@turnal/checkpoint-store";
import type { History } from "@turnal/history";
import { AppError } from "@turnal/platform";
import type { LockedStore } from "@turnal/recorder";
import {
  type MergeRequest,
  type MergeResult,
  type PlannedMerge,
  previewMerge,
  previewRollback,
} from "@turnal/rollback-engine";
import { recordAppliedTurn } from "./applied-turn.js";
import { type Attempt, type AttemptResult, type Case, findFinishedAttempt } from "./case-book.js";

export interface ApplyRequest extends Pick<MergeRequest, "protectedPaths" | "onProgress" | "conflictMarkers"> {
  found: Case;
  /** Default: the selected attempt, or the only one that has a result. */
  attempt?: string | undefined;
  /** Apply by three-way merge, wherever the workspace now stands. */
  merge?: boolean | undefined;
}

const NAMED_DIFFERENCES = 5;

export function attemptToApply({ found, attempt }: ApplyRequest): Attempt & { result: AttemptResult } {
  const finished = found.attempts.filter(({ result }) => result);
  const name = attempt ?? found.selected_attempt_id ?? (finished.length === 1 ? finished[0]?.attempt_id : undefined);
  if (name) return findFinishedAttempt(found, name);
  throw new AppError("nothing-selected", `${found.case_id} has no selected attempt.`, {
    hint: `See \`turnal compare ${found.case_id}\`, then run \`turnal select\`, or pass --attempt.`,
  });
}

/** Plans to bring an attempt's changes into the workspace, with a safety checkpoint and a journal like any rollback. */
export async function planApply(store: LockedStore, history: History, request: ApplyRequest): Promise<PlannedMerge> {
  const began = new Date().toISOString();
  const planned = await previewMerge(store, await mergeRequestFor(store, request));
  const apply = async (): Promise<MergeResult> => {
    const result = await planned.apply();
    const attempt = attemptToApply(request);
    const { case_id } = request.found;
    recordAppliedTurn(store, history, {
      attempt,
      began,
      before: result.before,
      after: await store.snapshot({ reread: [] }),
    });
    store.append("case.apply", {
      case_id,
      attempt_id: attempt.attempt_id,
      safety_commit_sha: result.safety.commit,
      merged: request.merge === true,
    });
    await store.flush();
    return result;
  };
  return { ...planned, apply };
}

async function mergeRequestFor(store: LockedStore, request: ApplyRequest): Promise<MergeRequest> {
  const { found, merge, protectedPaths, onProgress, conflictMarkers } = request;
  const { attempt_id, session_id, result } = attemptToApply(request);
  const from = found.base_commit;
  const toBase = merge
    ? undefined
    : await previewRollback(store, { target: { commit: from, name: from }, protectedPaths });
  if (toBase && toBase.changes.length > 0) {
    const paths = toBase.changes.map(({ path }) => pathText(path));
    const named =
      paths.slice(0, NAMED_DIFFERENCES).join(", ") +
      (paths.length > NAMED_DIFFERENCES ? ` and ${paths.length - NAMED_DIFFERENCES} more` : "");
    throw new AppError("not-at-base", `The workspace differs from the Case's base in ${named}. Nothing was changed.`, {
      hint: `Go there first with \`turnal rollback --to ${from.slice(0, 12)}\`, or keep your changes and add --merge.`,
      details: { paths },
    });
  }
  return {
    steps: [{ from, to: result.post_commit }],
    source: { merge: "apply", name: attempt_id, session: session_id, turn: 1 },
    expectWorkspaceTree: toBase?.present.tree,
    protectedPaths,
    onProgress,
    conflictMarkers,
  };
}
