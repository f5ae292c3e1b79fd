import type { History, Target } from "@turnal/history";
import { AppError } from "@turnal/platform";
import type { Config } from "@turnal/workspace";
import { usageError } from "./command.js";

/** Another worktree's checkpoint is a different line of work, so restoring it here must be asked for. */
export function requireWorktree(
  { workspace }: History,
  { worktreeId, label }: Target,
  named: string | undefined,
): void {
  const from = worktreeId ?? workspace.identity.worktree_id;
  if (
    named
      ? [from, from.slice("wt_".length)].some((id) => id.startsWith(named))
      : from === workspace.identity.worktree_id
  )
    return;
  throw new AppError("other-worktree", `${label} was recorded in worktree ${from}, not in ${named ?? "this one"}.`, {
    hint: `To restore its files here, add --from-worktree ${from.slice(0, 11)}.`,
  });
}

interface GitChoice {
  flag: boolean | undefined;
  mode: Config["rollback"]["mode"];
  paths: string[];
}

/** The Git state to restore with the files, if any. The undo of such a rollback restores it without being asked. */
export function gitStateFor(
  history: History,
  { turn, phase, commit, origin, label }: Target,
  { flag, mode, paths }: GitChoice,
): string | undefined {
  if (flag && paths.length > 0) throw usageError("--workspace-git restores the whole project, and takes no paths.");
  if (flag === false || paths.length > 0) return undefined;
  if (origin === "safety") {
    const safety = history
      .workspaceEvents()
      .find(({ type, payload }) => type === "checkpoint" && payload.commit_sha === commit);
    const state = safety?.type === "checkpoint" ? safety.payload.git_state : undefined;
    if (state || !flag) return state;
  }
  if (!(flag ?? mode === "workspace-git")) return undefined;
  const state = phase && turn?.[phase]?.git_state;
  if (state) return state;
  throw new AppError("no-git-state", `The project's HEAD and index were not captured at ${label}.`, {
    hint: "They are captured at the start and end of each turn after `turnal init --git-sync`. For the files alone, use --workspace-git=false.",
  });
}
