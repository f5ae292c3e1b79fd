import { type BytePath, type CheckpointState, listFiles, toBytePath } from "@turnal/checkpoint-store";
import { AppError } from "@turnal/platform";
import type { LockedStore } from "@turnal/recorder";
import { type RestoreTarget, requireNoJournal } from "./journal.js";
import type { RestorePlan } from "./model.js";
import { executeRestore, type PreparedRestore, prepareRestore, type Restore, type RestoreResult } from "./restore.js";
import { selectBeneath } from "./selection.js";

export interface RollbackRequest extends Pick<Restore, "onProgress"> {
  target: RestoreTarget;
  /** Restore only these files or folders, given from the workspace root with `/` separators. */
  paths?: string[] | undefined;
  /** Left alone unless named, like `.turritopsis/`. Give the files that hold the agents' hooks. */
  protectedPaths?: string[] | undefined;
  /** A session whose open turn ends here, so that the rollback is not put down to it. */
  interruptSession?: string | undefined;
  /** Refuse unless the workspace is still the one that a preview was made for. */
  expectWorkspaceTree?: string | undefined;
}

const KNOWLEDGE_STORE = ".turritopsis";

export function protectedPathsOf({ protectedPaths = [] }: Pick<RollbackRequest, "protectedPaths">): BytePath[] {
  return [KNOWLEDGE_STORE, ...protectedPaths].map(toBytePath);
}

export function requireTree({ tree }: CheckpointState, expected: string | undefined): void {
  if (!expected || expected === tree) return;
  throw new AppError("workspace-changed", "The workspace has changed since the preview. Nothing was changed.", {
    hint: "Preview it again.",
  });
}

/** The plan that `rollback` would carry out now. */
export async function previewRollback(store: LockedStore, request: RollbackRequest): Promise<RestorePlan> {
  return (await prepare(store, request))[1].plan;
}

export async function rollback(store: LockedStore, request: RollbackRequest): Promise<RestoreResult> {
  const { interruptSession, paths } = request;
  return executeRestore(store, ...(await prepare(store, request)), {
    interruptSession,
    paths: paths?.length ? paths : undefined,
  });
}

async function prepare(store: LockedStore, request: RollbackRequest): Promise<[Restore, PreparedRestore]> {
  const { target, paths = [], expectWorkspaceTree, onProgress } = request;
  requireNoJournal(store.workspace);
  const restore = {
    target,
    onProgress,
    selection: selectBeneath(paths.map(toBytePath)),
    protectedPaths: protectedPathsOf(request),
  };
  const prepared = await prepareRestore(store, restore);
  requireTree(prepared.plan.present, expectWorkspaceTree);
  await requireKnownPaths(store, prepared, paths.filter(Boolean));
  return [restore, prepared];
}

/** A mistyped path must not look like a rollback that had nothing to do. */
async function requireKnownPaths(
  { workspace }: LockedStore,
  prepared: PreparedRestore,
  paths: string[],
): Promise<void> {
  const { changes, kept, foldersToCreate } = prepared.plan;
  const planned = [...[...changes, ...kept].map(({ path }) => path), ...foldersToCreate];
  for (const path of paths) {
    if (planned.some(selectBeneath([toBytePath(path)]).includes)) continue;
    if ((await listFiles(workspace, prepared.targetState, [path])).size > 0) continue;
    throw new AppError(
      "unknown-path",
      `Neither the checkpoint nor the captured workspace has ${path}. Nothing was changed.`,
      {
        hint: "Check the spelling. Ignored, denied and oversized files are never captured.",
      },
    );
  }
}
