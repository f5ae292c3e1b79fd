import { type BytePath, type GitState, pathText } from "@turnal/checkpoint-store";
import {
  type Change,
  type GitPlan,
  type KeptReason,
  type RestorePlan,
  type RestoreResult,
  summarise,
} from "@turnal/rollback-engine";
import { count, shortId, showPath, some } from "../terminal/format.js";
import { bold, dim, type Line, type Style, styled } from "../terminal/output.js";

const VERBS: Record<Change["kind"], [verb: string, style: Style]> = {
  added: ["create", "green"],
  modified: ["restore", "yellow"],
  deleted: ["delete", "red"],
  mode_changed: ["chmod", "yellow"],
};

const REASONS: Record<KeptReason, string> = {
  denied: "it matches secrets.snapshot_deny_globs",
  protected: "knowledge and hook files are restored only if named after --",
  "nested-repository": "its repository did not exist at the target",
  "not-captured-then": "it was ignored, too large or unreadable at the target",
  "not-captured-now": "it is ignored, too large or unreadable now; name it after -- to restore it",
  blocked: "something that no checkpoint holds is in the way",
};

const MAX_LISTED = 50;

/** A preview names every path. After the fact, a long list is cut. */
export function planLines(
  { changes, kept, foldersToCreate, folderModes, git }: RestorePlan,
  whole: boolean,
  losses?: Map<BytePath, string[]>,
): Line[] {
  const row = (verb: string, style: Style, text: string): Line[] => [[styled(style, `  ${verb.padEnd(8)}`), text]];
  const lossAt = (path: BytePath): string => (losses?.has(path) ? `  (undoes ${some(losses.get(path) ?? [])})` : "");
  const cut = (lines: Line[]): Line[] =>
    whole || lines.length <= MAX_LISTED
      ? lines
      : [...lines.slice(0, MAX_LISTED), dim(`  and ${lines.length - MAX_LISTED} more`)];
  return [
    ...cut([
      ...changes.flatMap(({ kind, path }) => row(...VERBS[kind], showPath(path) + lossAt(path))),
      ...foldersToCreate.flatMap((folder) => row(...VERBS.added, `${showPath(folder)}/`)),
      ...[...folderModes.keys()].flatMap((folder) => row(...VERBS.mode_changed, `${showPath(folder)}/`)),
    ]),
    ...cut(kept.flatMap(({ path, reason }) => row("keep", "cyan", `${showPath(path)} (${REASONS[reason]})`))),
    ...(git ? gitLines(git, cut) : []),
  ];
}

function placeOf({ branch, head }: GitState): string {
  return `${branch?.replace("refs/heads/", "") ?? "detached"} at ${head?.slice(0, 7) ?? "no commit"}`;
}

function gitLines({ from, to, leftBehind }: GitPlan, cut: (lines: Line[]) => Line[]): Line[] {
  const head: Line = [
    styled("yellow", "  HEAD    "),
    `${placeOf(from)} -> ${placeOf(to)}, with ${count(to.staged.length, "staged change")}`,
  ];
  const commits = leftBehind.map(
    ({ id, subject }): Line => [styled("cyan", "  leave   "), `${id.slice(0, 7)} ${subject}`],
  );
  const note = dim(
    `  ${commits.length === 1 ? "That commit stays" : "Those commits stay"} reachable under refs/turnal-safety/.`,
  );
  return [head, ...cut(commits), ...(commits.length > 0 ? [note] : [])];
}

export function planJson(plan: RestorePlan, losses?: Map<BytePath, string[]>): object {
  return {
    workspace_tree: plan.present.tree,
    change_summary: summarise(plan),
    changes: plan.changes.map(({ path, kind }) => ({ path: pathText(path), kind, undoes: losses?.get(path) })),
    kept: plan.kept.map(({ path, reason }) => ({ path: pathText(path), reason })),
    git: plan.git && { head: plan.git.to.head, branch: plan.git.to.branch, commits_left_behind: plan.git.leftBehind },
  };
}

const undoCommand = ({ safety }: RestoreResult): string => `turnal rollback --to ${shortId(safety.commit)}`;

export function resultLines(heading: string, result: RestoreResult, listChanges = true): Line[] {
  const { plan } = result;
  const outcome = plan.changes.length > 0 ? `${count(plan.changes.length, "file")} changed` : "no file had to change";
  return [
    `${heading}: ${outcome}.`,
    ...(listChanges ? planLines(plan, false) : []),
    ["Undo with: ", bold(undoCommand(result))],
  ];
}

export function resultJson(result: RestoreResult): object {
  const { plan, safety } = result;
  return { ...planJson(plan), safety_commit_sha: safety.commit, safety_ref: safety.ref, undo: undoCommand(result) };
}
