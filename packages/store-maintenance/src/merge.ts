import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { copyObjects, missingObjects, movePacks, removeRef, sessionRef, writeRef } from "@turnal/checkpoint-store";
import { streamOf, WORKSPACE_SESSION } from "@turnal/event-log";
import { AppError, flushFiles, removeTree, unlessMissing } from "@turnal/platform";
import { type Workspace, writeWorktree } from "@turnal/workspace";
import { checkStore, type OnProgress } from "./check.js";
import { withMaintenanceLock } from "./locks.js";
import {
  journalOf,
  type MergeStep,
  readMergeJournal,
  requireNoPendingMerge,
  stagingOf,
  writeMergeJournal,
} from "./merge-journal.js";
import { stageStreams } from "./merge-plan.js";

export interface MergeOptions {
  /** Opens the store at a path. It may put a converted form of it in `scratch`, which is removed afterwards. */
  openSource(path: string, scratch: string): Promise<Workspace>;
  onProgress?: OnProgress | undefined;
}

export interface MergeRequest {
  source: string;
  /** Import although the source was initialised apart, and so has another repository id. */
  adopt?: boolean | undefined;
  dryRun?: boolean | undefined;
}

export interface MergeSummary {
  source: string;
  /** The sessions that are new or longer, and their turns, earlier ones included. */
  sessions: number;
  turns: number;
  /** Whether saves, undo points or Cases came too. */
  workspaceHistory: boolean;
  worktrees: string[];
}

/** Verifies another store, then imports what this one lacks. It is safe to repeat, and never writes to the source. */
export function mergeStore(workspace: Workspace, request: MergeRequest, options: MergeOptions): Promise<MergeSummary> {
  return withMaintenanceLock(workspace, "merging", async () => {
    requireNoPendingMerge(workspace);
    return stageAndInstall(workspace, request, options);
  });
}

/** Finishes an interrupted merge. One that had not yet touched the store begins again from its source. */
export function recoverMerge(workspace: Workspace, options: MergeOptions): Promise<string> {
  return withMaintenanceLock(workspace, "merging", async () => {
    const { source, adopt, steps } = pendingMerge(workspace);
    if (steps && existsSync(stagingOf(workspace))) await install(workspace, steps);
    else {
      if (steps) takeBack(workspace, steps);
      await stageAndInstall(workspace, { source, adopt }, options);
    }
    return source;
  });
}

export function abortMerge(workspace: Workspace): Promise<string> {
  return withMaintenanceLock(workspace, "merging", async () => {
    const { source, steps = [] } = pendingMerge(workspace);
    // From here on, a recovery must not trust what was staged.
    removeTree(stagingOf(workspace));
    takeBack(workspace, steps);
    finish(workspace);
    return source;
  });
}

function pendingMerge(workspace: Workspace): NonNullable<ReturnType<typeof readMergeJournal>> {
  const journal = readMergeJournal(workspace);
  if (journal) return journal;
  throw new AppError("nothing-to-recover", "No merge was interrupted.", {
    hint: "Start one with `turnal merge STORE`.",
  });
}

async function stageAndInstall(
  workspace: Workspace,
  { source: path, adopt = false, dryRun }: MergeRequest,
  { openSource, onProgress }: MergeOptions,
): Promise<MergeSummary> {
  const staging = stagingOf(workspace);
  const journal = { version: 1, source: path, adopt } as const;
  let steps: MergeStep[] = [];
  let summary: MergeSummary;
  removeTree(staging);
  mkdirSync(staging, { recursive: true, mode: 0o700 });
  if (!dryRun) writeMergeJournal(workspace, journal);
  try {
    const source = await openSource(path, join(staging, "source"));
    requireMergeable(workspace, source, adopt);
    const { streams, problems } = await checkStore(source, { contents: dryRun === true, onProgress });
    if (problems.length > 0) {
      const hint =
        "Nothing was imported. `turnal maintenance check` in that project lists the damage; drop the damaged sessions there.";
      throw new AppError("damaged-source", `${path} is damaged. ${problems[0]}`, { hint, details: { problems } });
    }
    const staged = stageStreams(workspace, source, streams, join(staging, "log"));
    const sessions = staged.filter(({ step }) => step.sessionId !== WORKSPACE_SESSION);
    summary = {
      source: path,
      sessions: sessions.length,
      turns: sessions.reduce((sum, { turns }) => sum + turns, 0),
      workspaceHistory: sessions.length < staged.length,
      worktrees: [...new Set(staged.map(({ step }) => step.worktreeId))],
    };
    if (!dryRun) steps = staged.map(({ step }) => step);
    if (steps.length > 0) {
      await stageObjects(workspace, source, steps);
      await flushFiles(readdirSync(staging, { recursive: true, encoding: "utf8" }).map((name) => join(staging, name)));
      writeMergeJournal(workspace, { ...journal, steps });
    }
  } catch (error) {
    finish(workspace);
    throw error;
  }
  await install(workspace, steps);
  return summary;
}

function requireMergeable({ layout, identity }: Workspace, source: Workspace, adopt: boolean): void {
  if (source.layout.store === layout.store) {
    throw new AppError("same-store", "That is this project's own store.", {
      hint: "Name the store of another copy of the project.",
    });
  }
  if (source.identity.repo_id !== identity.repo_id && !adopt) {
    throw new AppError(
      "other-repository",
      "That store was initialised apart from this one, so it may be another project's.",
      {
        hint: "Nothing was imported. If it is this project's, add --adopt-source-as-current-repo.",
      },
    );
  }
}

async function stageObjects(workspace: Workspace, source: Workspace, steps: MergeStep[]): Promise<void> {
  const { git } = source.layout;
  const ours = steps.flatMap(({ before }) => before.commit ?? []);
  const unknownThere = new Set(await missingObjects(workspace, git, ours));
  const known = ours.filter((commit) => !unknownThere.has(commit));
  const ids = steps.flatMap(({ commit }) => commit ?? []);
  await copyObjects(workspace, { from: git, ids, known, packFolder: join(stagingOf(workspace), "objects", "pack") });
}

/** Only renames and small writes, each of which can be repeated. */
async function install(workspace: Workspace, steps: MergeStep[]): Promise<void> {
  const { git, log } = workspace.layout;
  const staging = stagingOf(workspace);
  const written = [join(git, "objects", "pack")];
  unlessMissing(() => movePacks(join(staging, "objects", "pack"), workspace));
  for (const { worktreeId, sessionId, kind, root, commit } of steps) {
    const [staged, ours] = [
      streamOf(join(staging, "log"), worktreeId, sessionId),
      streamOf(log, worktreeId, sessionId),
    ];
    const ref = sessionRef(worktreeId, sessionId);
    writeWorktree(workspace.layout, { id: worktreeId, kind, root });
    if (commit) writeRef(git, ref, commit);
    for (const file of ["attachmentPath", "path"] as const) unlessMissing(() => renameSync(staged[file], ours[file]));
    written.push(join(git, ref), dirname(join(git, ref)), dirname(ours.path));
  }
  await flushFiles(new Set(written));
  finish(workspace);
}

function takeBack(workspace: Workspace, steps: MergeStep[]): void {
  const { git, log } = workspace.layout;
  for (const { worktreeId, sessionId, before } of steps) {
    const { path, attachmentPath } = streamOf(log, worktreeId, sessionId);
    for (const [file, bytes] of [
      [path, before.logBytes],
      [attachmentPath, before.attachmentBytes],
    ] as const) {
      if (bytes === 0) rmSync(file, { force: true });
      else truncateSync(file, bytes);
    }
    if (before.commit) writeRef(git, sessionRef(worktreeId, sessionId), before.commit);
    else removeRef(git, sessionRef(worktreeId, sessionId));
  }
  for (const folder of new Set(steps.map(({ worktreeId }) => join(log, worktreeId)))) {
    if (!unlessMissing(() => readdirSync(folder))?.some((name) => name.endsWith(".jsonl"))) removeTree(folder);
  }
}

function finish(workspace: Workspace): void {
  rmSync(journalOf(workspace), { force: true });
  removeTree(stagingOf(workspace));
}
