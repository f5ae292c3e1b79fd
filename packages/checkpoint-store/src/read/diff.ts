import { AppError, inertText, runGit, streamGit } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { type BytePath, pathText } from "../byte-path.js";
import { wasLeftOut } from "../coverage.js";
import { checkedId } from "../objects/object-id.js";
import { literalPaths, storeGitOptions } from "../repository.js";
import { type CheckpointState, readCheckpoints } from "./checkpoint-state.js";

/** Two commits or snapshots, and optionally the files or folders to keep to. Paths are literal. */
export interface DiffRange<End = string | CheckpointState> {
  from: End;
  to: End;
  paths?: string[] | undefined;
}

export interface Changes {
  files: ChangedFile[];
  /** Files that one side has and the other could not have captured. They were not added or deleted, as far as is known. */
  uncaptured: BytePath[];
}

export interface ChangedFile {
  /** Git's letter: A, D, M, R or T. */
  status: string;
  path: BytePath;
  oldPath?: BytePath | undefined;
  oldBlob: string | undefined;
  newBlob: string | undefined;
  /** Both are unset for a binary file. */
  additions: number | undefined;
  deletions: number | undefined;
}

const DIFF_TREE = ["diff-tree", "-r", "--find-renames", "--no-ext-diff", "--no-textconv"];
const SUMMARY = ["-z", "--raw", "--numstat"];
const MAX_EXCLUDED_PATHS = 2000;

export async function changedFiles(workspace: Workspace, range: DiffRange): Promise<Changes> {
  const { stdout } = await runGit([...DIFF_TREE, ...SUMMARY, ...rangeArgs(range)], storeGitOptions(workspace));
  return (await setApartUncaptured(workspace, [range], parseSummaries(stdout)))[0] as Changes;
}

/** The same for many pairs of commits, with no more Git processes than for one. */
export async function changedFilesOfEach(workspace: Workspace, ranges: DiffRange<string>[]): Promise<Changes[]> {
  if (ranges.length === 0) return [];
  const input = ranges.map(({ from, to }) => `${checkedId(to)} ${checkedId(from)}\n`).join("");
  const { stdout } = await runGit([...DIFF_TREE, ...SUMMARY, "--stdin", "--always"], {
    ...storeGitOptions(workspace),
    input,
  });
  const summaries = parseSummaries(stdout).slice(1);
  if (summaries.length !== ranges.length)
    throw new AppError("damaged-checkpoint", "A checkpoint is missing from the store.");
  return setApartUncaptured(workspace, ranges, summaries);
}

/** The patch as Git prints it, in pieces. Give the range's `changes` to keep its uncaptured paths out. */
export function streamPatch(workspace: Workspace, range: DiffRange, changes?: Changes): AsyncGenerator<Buffer> {
  const { files = [], uncaptured = [] } = changes ?? {};
  const exclusions = uncaptured.slice(0, MAX_EXCLUDED_PATHS).map((path) => `:(exclude,literal)${pathText(path)}`);
  // Names stay readable, unless one holds a character that a terminal would act on.
  const names = files.map(({ path, oldPath = "" }) => Buffer.from(path + oldPath, "latin1").toString());
  const quoting = `core.quotePath=${!changes || names.some((name) => inertText(name) !== name || name.includes("\ufffd"))}`;
  return streamGit(
    ["-c", quoting, ...DIFF_TREE, "--patch", ...rangeArgs(range), ...exclusions],
    storeGitOptions(workspace),
  );
}

function rangeArgs({ from, to, paths = [] }: DiffRange): string[] {
  return [...[from, to].map((end) => checkedId(typeof end === "string" ? end : end.tree)), ...literalPaths(paths)];
}

async function setApartUncaptured(
  workspace: Workspace,
  ranges: DiffRange[],
  summaries: ChangedFile[][],
): Promise<Changes[]> {
  const sideWithout = ({ status }: ChangedFile, at: number): DiffRange["from"] | undefined =>
    status === "A" ? ranges[at]?.from : status === "D" ? ranges[at]?.to : undefined;
  const sides = summaries.flatMap((files, at) => files.map((file) => sideWithout(file, at)));
  const commits = [...new Set(sides)].filter((side) => typeof side === "string");
  const states = new Map((await readCheckpoints(workspace, commits)).map((state, at) => [commits[at], state]));
  return summaries.map((all, at) => {
    const changes: Changes = { files: [], uncaptured: [] };
    for (const file of all) {
      const side = sideWithout(file, at);
      const state = typeof side === "string" ? states.get(side) : side;
      if (state && wasLeftOut(state.manifest, file.path)) changes.uncaptured.push(file.path);
      else changes.files.push(file);
    }
    return changes;
  });
}

/** Git lists a pair's raw records, then their counts in the same order. A commit id begins the next pair. */
function parseSummaries(output: Buffer): ChangedFile[][] {
  const fields = output.toString("latin1").split("\0").slice(0, -1).values();
  const next = (): string => fields.next().value ?? "";
  const blob = (id: string | undefined): string | undefined => (id && /[^0]/.test(id) ? id : undefined);
  let files: ChangedFile[] = [];
  let counted = 0;
  const groups = [files];
  for (const field of fields) {
    if (field.startsWith(":")) {
      const [, , oldId, newId, score = ""] = field.split(" ");
      const oldPath = score.startsWith("R") ? next() : undefined;
      const blobs = { oldBlob: blob(oldId), newBlob: blob(newId) };
      files.push({
        status: score.charAt(0),
        path: next(),
        oldPath,
        ...blobs,
        additions: undefined,
        deletions: undefined,
      });
    } else if (field.includes("\t")) {
      const [additions, deletions] = field.split("\t");
      const file = files[counted++] as ChangedFile;
      if (additions !== "-") Object.assign(file, { additions: Number(additions), deletions: Number(deletions) });
      // A rename names both of its paths again.
      for (let left = file.oldPath === undefined ? 0 : 2; left > 0; left--) next();
    } else {
      [files, counted] = [[], 0];
      groups.push(files);
    }
  }
  return groups;
}
