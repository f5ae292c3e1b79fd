import { type BytePath, pathText } from "@turnal/checkpoint-store";
import { authorsUndone, type History, resolveTarget, resolveTurn, reversalOf } from "@turnal/history";
import type { Call } from "@turnal/local-server";
import { AppError, shellWord } from "@turnal/platform";
import { type LockedStore, Recorder } from "@turnal/recorder";
import { type KeptReason, previewMerge, previewRollback, type RestorePlan } from "@turnal/rollback-engine";
import { requireConfig } from "@turnal/workspace";
import type { FileEntry } from "./diffs.js";
import { isAtWork } from "./sessions.js";

export interface Preview {
  /** It refuses to run on any workspace but the one that was previewed. */
  command: string;
  root: string;
  files: FileEntry[];
  kept: { path: string; reason: KeptReason | "uncertain" | "not-the-agent" }[];
  conflicts: { path: string; kind: string; text: string }[];
  /** The turns that are running now. */
  working: string[];
  /** The target is from another worktree. */
  isForeign?: boolean;
}

/** The plan of `?rollback=TARGET` or `?revert=TURN`. No file of the project changes. */
export function previewView(
  history: History,
  { rollback, revert }: Call["query"],
  protectedPaths: string[],
): Promise<Preview> {
  return revert
    ? revertPreview(history, revert, protectedPaths)
    : rollbackPreview(history, rollback ?? "", protectedPaths);
}

async function rollbackPreview(history: History, name: string, protectedPaths: string[]): Promise<Preview> {
  const target = resolveTarget(history, name);
  const { commit, label } = target;
  if (!commit) throw new AppError("turn-open", "The turn is still open, so its end is the workspace as it is now.");
  const plan = await withStore(history, (store) =>
    previewRollback(store, { target: { commit, name: label }, protectedPaths }),
  );
  const timeline = await history.timeline();
  const undone = authorsUndone(timeline, target, plan.changes);
  const noteOf = (path: BytePath): string | undefined => {
    const names = (undone.get(path) ?? []).flatMap(({ actors, kind }) =>
      actors.length > 0
        ? actors.flatMap((actor) => timeline.turnOf(actor)?.label ?? [])
        : kind === "rollback"
          ? "a rollback"
          : "edits outside any turn",
    );
    return names.length > 0 ? `undoes ${[...new Set(names)].join(", ")}` : undefined;
  };
  const filesOnly = requireConfig(history.workspace).rollback.mode === "workspace-git" ? ["--workspace-git=false"] : [];
  const foreign = target.turn?.session.isHere === false ? ["--from-worktree", target.turn.session.worktreeId] : [];
  return {
    ...describe(history, ["rollback", "--to", label, ...filesOnly, ...foreign], plan, noteOf),
    isForeign: foreign.length > 0,
  };
}

async function revertPreview(history: History, name: string, protectedPaths: string[]): Promise<Preview> {
  const turn = resolveTurn(history, name);
  const { steps, uncertain, beside } = await reversalOf(history.workspace, await history.timeline(), [turn], {});
  const { plan, conflicts } = await withStore(history, (store) =>
    previewMerge(store, { steps, source: { merge: "revert", name: turn.label }, protectedPaths }),
  );
  const preview = describe(history, ["revert", turn.label], plan);
  for (const path of uncertain) preview.kept.push({ path: pathText(path), reason: "uncertain" });
  for (const path of beside) preview.kept.push({ path: pathText(path), reason: "not-the-agent" });
  preview.conflicts = conflicts.map(({ path, kind, hunks }) => ({
    path: pathText(path),
    kind,
    text: hunks
      .map(({ text }) => text)
      .join("⋯\n")
      .slice(0, 20_000),
  }));
  return preview;
}

function describe(
  history: History,
  args: string[],
  plan: RestorePlan,
  noteOf?: (path: BytePath) => string | undefined,
): Preview {
  return {
    command: ["turnal", ...args, "--expect-workspace-tree", plan.present.tree].map(shellWord).join(" "),
    root: history.workspace.root,
    files: plan.changes.map(({ path, before, after }) => ({
      status: before ? (after ? "M" : "D") : "A",
      path: pathText(path),
      oldBlob: before?.blob,
      newBlob: after?.blob,
      note: noteOf?.(path),
    })),
    kept: plan.kept.map(({ path, reason }) => ({ path: pathText(path), reason })),
    conflicts: [],
    working: history
      .openTurns()
      .filter(isAtWork)
      .map(({ label }) => label),
  };
}

async function withStore<T>({ workspace }: History, work: (store: LockedStore) => Promise<T>): Promise<T> {
  const recorder = new Recorder(workspace);
  try {
    return await recorder.withLock("preview", work);
  } finally {
    await recorder.close();
  }
}
