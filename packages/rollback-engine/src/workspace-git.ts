// The one place that writes to the project's own repository, and only for `rollback --workspace-git`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { exportObjects, type GitState, readGitState } from "@turnal/checkpoint-store";
import { AppError, runGit } from "@turnal/platform";
import { findProjectRepository, type Workspace } from "@turnal/workspace";

export interface GitPlan {
  from: GitState;
  to: GitState;
  /** Commits that HEAD or a moved branch has now and will not have afterwards, newest first. */
  leftBehind: { id: string; subject: string }[];
}

const UNDER_WAY = {
  MERGE_HEAD: "a merge",
  "rebase-merge": "a rebase",
  "rebase-apply": "a rebase or `git am`",
  CHERRY_PICK_HEAD: "a cherry-pick",
  REVERT_HEAD: "a revert",
  BISECT_LOG: "a bisection",
  "index.lock": "another Git command (index.lock exists)",
};
const MAX_NAMED_COMMITS = 1000;

const refuse = (message: string, hint: string): AppError =>
  new AppError("workspace-git", `${message} Nothing was changed.`, { hint });
const FILES_ONLY = "To restore only the files, add --workspace-git=false.";

async function inProject({ root }: Workspace, args: string[], input?: string | Uint8Array): Promise<string> {
  return (await runGit(args, { cwd: root, input })).stdout.toString();
}

/** The branches that restoring a state moves, and where to. */
export function branchesOf({ branch, head, others }: GitState): Map<string, string | null> {
  return new Map([...Object.entries(others), ...(branch ? [[branch, head] as const] : [])]);
}

/** Refuses whatever would stop the restore halfway, or could not be undone. `present` is the state just captured. */
export async function planGitRestore(
  workspace: Workspace,
  present: string | undefined,
  to: GitState,
): Promise<GitPlan> {
  const repository = findProjectRepository(workspace.root);
  if (!repository || !present) throw refuse("The workspace is not the top folder of a Git repository.", FILES_ONLY);
  const busy = Object.entries(UNDER_WAY).find(([name]) => existsSync(join(repository.gitFolder, name)))?.[1];
  const from = await readGitState(workspace, present);
  if (busy || from.unmerged)
    throw refuse(
      `The project is in the middle of ${busy ?? "a conflict"}.`,
      `Finish or abort that first. ${FILES_ONLY}`,
    );
  if (to.unmerged) throw refuse("The index held a conflict at that point, which cannot be restored.", FILES_ONLY);

  const moved = branchesOf(to);
  const checkedOut = (await inProject(workspace, ["worktree", "list", "--porcelain"])).match(/(?<=^branch ).*/gm) ?? [];
  const taken = checkedOut.find((branch) => moved.has(branch) && branch !== from.branch);
  if (taken)
    throw refuse(
      `${taken} is checked out in another worktree.`,
      `Switch that worktree to another branch. ${FILES_ONLY}`,
    );

  const tipsAfter = [to.head, ...moved.values()].filter((tip) => tip !== null);
  const held = new Set(to.blobs);
  const staged = to.staged.flatMap(([mode, id]) => (/^1[02]/.test(mode) && !held.has(id) ? id : []));
  const lines = (items: string[]): string => items.map((item) => `${item}\n`).join("");
  const missing = (await inProject(workspace, ["cat-file", "--batch-check"], lines([...tipsAfter, ...staged]))).match(
    /^(\w+) missing$/m,
  );
  if (missing)
    throw refuse(
      `The project's repository no longer has ${missing[1]}.`,
      `Fetch it, if a remote has it. ${FILES_ONLY}`,
    );

  const range = lines([...tipsOf(from), ...tipsAfter.map((tip) => `^${tip}`)]);
  const listing = await inProject(
    workspace,
    ["rev-list", "--stdin", `--max-count=${MAX_NAMED_COMMITS}`, "--format=%s"],
    range,
  );
  const leftBehind = [...listing.matchAll(/^commit (\w+)\n(?!commit \w{40})(.*)/gm)].map(
    ([, id = "", subject = ""]) => ({ id, subject }),
  );
  return { from, to, leftBehind };
}

function tipsOf(state: GitState): string[] {
  return [...new Set([state.head, ...branchesOf(state).values()])].filter((tip) => tip !== null);
}

/** The refs under which the commits that a restore leaves behind stay reachable. */
const keepRefsOf = (safetyCommit: string): string => `refs/turnal-safety/${safetyCommit.slice(0, 12)}`;

export async function keepCommits(
  workspace: Workspace,
  { from, leftBehind }: GitPlan,
  safetyCommit: string,
): Promise<void> {
  if (leftBehind.length === 0) return;
  const updates = tipsOf(from).map(
    (tip, at) => `update ${keepRefsOf(safetyCommit)}/${at === 0 ? "head" : `branch-${at}`} ${tip}\n`,
  );
  await inProject(workspace, ["update-ref", "--stdin"], updates.join(""));
}

/** Sets branches, HEAD and index, and touches no working file. It can be repeated. */
export async function applyGitState(workspace: Workspace, state: GitState): Promise<void> {
  const reason = ["-m", "turnal rollback"];
  if (state.blobs.length > 0)
    await inProject(workspace, ["unpack-objects", "-q"], await exportObjects(workspace, state.blobs));
  for (const [branch, tip] of branchesOf(state))
    await inProject(workspace, ["update-ref", ...reason, ...(tip ? [branch, tip] : ["-d", branch])]);
  if (state.branch) await inProject(workspace, ["symbolic-ref", ...reason, "HEAD", state.branch]);
  else await inProject(workspace, ["update-ref", ...reason, "--no-deref", "HEAD", state.head as string]);
  await inProject(workspace, ["read-tree", ...(state.head ? ["--reset", "-i", state.head] : ["--empty"])]);
  // Removals first: a staged file may stand where HEAD has a folder.
  const staged = state.staged.toSorted(([left], [right]) => Number(left) - Number(right));
  const entries = staged.map(([mode, id, path]) => `${mode} ${id}\t${path}\0`).join("");
  if (entries) await inProject(workspace, ["update-index", "-z", "--index-info"], Buffer.from(entries, "latin1"));
}
