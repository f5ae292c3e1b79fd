import type { Workspace } from "@turnal/workspace";
import type { Contract } from "./contract.js";
import { EvaluationFolder, type EvaluationOptions } from "./evaluation-folder.js";
import type { VerifyReport, VerifyTarget } from "./report.js";
import { type CheckEvents, runChecks } from "./run-checks.js";

export type CheckpointName = Pick<VerifyTarget, "display" | "session_id" | "turn" | "phase" | "checkpoint_ref"> & {
  commit: string;
};

/** How a report names a target that the history has resolved. */
export function checkpointName(target: {
  label: string;
  commit: string;
  phase?: "pre" | "post" | undefined;
  turn?: { sessionId: string; number: number; pre?: { ref: string } | undefined } | undefined;
}): CheckpointName {
  const { label, commit, phase, turn } = target;
  return {
    display: label,
    session_id: turn?.sessionId,
    turn: turn?.number,
    phase,
    checkpoint_ref: turn?.pre?.ref,
    commit,
  };
}

const INHERITED = "The toolchain, the network and external services are today's.";

/** Runs the checks in the workspace itself, which they may change. The setup command is not run. */
export async function verifyLive(
  workspace: Workspace,
  { checks }: Contract,
  events: CheckEvents = {},
): Promise<VerifyReport> {
  const target: VerifyTarget = {
    kind: "live_workspace",
    display: "the live workspace",
    mutable: true,
    reproducible: false,
    environment: "inherited",
    limitations: ["The workspace can change while the checks run, and the checks can change it.", INHERITED],
    workspace_root: workspace.root,
    worktree_id: workspace.identity.worktree_id,
  };
  return { schema_version: 1, target, ...(await runChecks({ checks }, { path: workspace.root }, events)) };
}

/** Runs the contract on a checkpoint, in a folder that is removed afterwards. */
export async function verifyCheckpoint(
  workspace: Workspace,
  name: CheckpointName,
  contract: Contract,
  options: EvaluationOptions & CheckEvents,
): Promise<VerifyReport> {
  const folder = await EvaluationFolder.create(workspace, name.commit, options);
  try {
    return await verifyFolder(folder, { ...name, worktree_id: workspace.identity.worktree_id }, contract, options);
  } finally {
    folder.remove();
  }
}

/** Runs the contract in an evaluation folder that holds the named checkpoint. */
export async function verifyFolder(
  folder: EvaluationFolder,
  name: CheckpointName & Pick<VerifyTarget, "worktree_id">,
  contract: Contract,
  events: CheckEvents = {},
): Promise<VerifyReport> {
  const supplied = folder.supplied();
  const borrows = supplied.dependencies.length > 0;
  const target: VerifyTarget = {
    kind: "checkpoint",
    ...name,
    mutable: false,
    reproducible: !borrows,
    environment: "inherited, without GIT_* and with workspace paths turned to the evaluation folder",
    limitations: [
      "Git metadata and ignored, denied or oversized files are absent.",
      ...(borrows ? ["Dependency folders are copies of today's."] : []),
      INHERITED,
    ],
  };
  return { schema_version: 1, target, supplied, ...(await runChecks(contract, folder, events)) };
}
