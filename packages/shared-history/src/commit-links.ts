import { AppError, runGit } from "@turnal/platform";
import type { SharedTurn } from "./shared-turns.js";

/**
 * `made`: the commit was made during the turn. `led-to`: the turn changed files that this commit was the next to change.
 * `based-on`: the turn worked on top of it.
 */
export type CommitRelation = "made" | "led-to" | "based-on";

interface Commit {
  id: string;
  /** Epoch milliseconds. */
  time: number;
  files: Set<string>;
}

/** How far back uncommitted work is followed, and how many commits one turn is taken to make. */
const MOST_COMMITS = 200;

/** The turns that have to do with one of the project's commits, those behind it first. */
export async function turnsAtCommit(
  root: string,
  turns: SharedTurn[],
  given: string,
): Promise<(SharedTurn & { relation: CommitRelation })[]> {
  const git = async (args: string[], input?: string): Promise<string> =>
    String((await runGit(args, { cwd: root, input, okCodes: [0, 1, 128] })).stdout);
  const name = given.trim();
  const id = (await git(["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`])).trim();
  if (!id && !/^[\da-f]{7,64}$/i.test(name)) {
    throw new AppError("unknown-commit", `The project has no commit named "${name}".`, {
      hint: "Give a commit's id, of at least 7 digits, or a name such as HEAD or a branch.",
    });
  }
  const line = id ? await lineOfCommits(git, id) : [];
  const later = id ? await git(["rev-list", "--all", "--ancestry-path", "--reverse", `^${id}`]) : "";
  const atOrAfter = new Set([id, ...later.split("\n", MOST_COMMITS)]);
  const [commit, ...earlier] = line;
  const depthOf = new Map(earlier.map((ancestor, depth) => [ancestor.id, depth]));

  const relationOf = ({ bundle }: SharedTurn): CommitRelation | undefined => {
    const { commit_before: before = "", commit: after = "", files, files_changed: changed } = bundle;
    if (before !== after && depthOf.has(before) && atOrAfter.has(after)) {
      // A checkout or a pull moves HEAD too, but to commits made at other times.
      const time = commit?.time ?? 0;
      if (time >= Date.parse(bundle.started_at) - 1000 && time <= Date.parse(bundle.finished_at)) return "made";
    }
    const depth = depthOf.get(after);
    if (commit && depth !== undefined && Date.parse(bundle.started_at) < commit.time + 1000) {
      const between = earlier.slice(0, before === after ? depth : depth + 1);
      const isBehind = (path: string): boolean =>
        commit.files.has(path) && !between.some((other) => other.files.has(path));
      // Without file names, all that is known is that the turn changed something just before.
      if (files ? files.some(({ path }) => isBehind(path)) : depth === 0 && changed !== 0) return "led-to";
    }
    return after.startsWith(id || name.toLowerCase()) ? "based-on" : undefined;
  };
  const related = turns.flatMap((turn) => {
    const relation = relationOf(turn);
    return relation ? { ...turn, relation } : [];
  });
  return related.sort((left, right) => Number(left.relation === "based-on") - Number(right.relation === "based-on"));
}

/** The commit and its first parents. Only plumbing is used: `git log` would run programs that the project's settings name. */
async function lineOfCommits(git: (args: string[], input?: string) => Promise<string>, id: string): Promise<Commit[]> {
  const listed = await git([
    "rev-list",
    "--first-parent",
    "--timestamp",
    "--parents",
    `--max-count=${MOST_COMMITS}`,
    id,
  ]);
  const rows = listed
    .split("\n")
    .slice(0, -1)
    .map((row) => row.split(" "));
  const commits = new Map(
    rows.map(([time, id = ""]) => [id, { id, time: Number(time) * 1000, files: new Set<string>() }]),
  );
  const flags = ["--stdin", "-r", "-z", "--root", "--always", "--name-only", "--no-renames", "--relative"];
  const names = await git(["diff-tree", ...flags], rows.map((row) => `${row.slice(1, 3).join(" ")}\n`).join(""));
  let current: Commit | undefined;
  for (const name of names.split("\0")) {
    if (commits.has(name)) current = commits.get(name);
    else current?.files.add(name);
  }
  return [...commits.values()];
}
