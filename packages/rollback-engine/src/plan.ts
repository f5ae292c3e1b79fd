import {
  ancestorsOf,
  type BytePath,
  type CheckpointState,
  compareStates,
  type FileDifference,
  folderPermissions,
  isReservedName,
  listFiles,
  pathText,
  wasDenied,
  wasLeftOut,
} from "@turnal/checkpoint-store";
import { AppError } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { DiskView } from "./disk-view.js";
import type { Change, Kept, KeptReason, RestorePlan } from "./model.js";
import { isWithin, type Selection } from "./selection.js";

export interface PlanInput {
  workspace: Workspace;
  present: CheckpointState;
  target: CheckpointState;
  selection: Selection;
  /** Files and folders that are restored only if named. */
  protectedPaths: BytePath[];
  /** Further folders to remove if they are empty and the target does not have them so. */
  leftoverFolders?: BytePath[] | undefined;
}

/** Decides what a restore does, by the rules in force now and at the target. It changes nothing. */
export async function planRestore(input: PlanInput): Promise<RestorePlan> {
  const { workspace, present, target, selection } = input;
  const rules = new LeaveAloneRules(input);
  const kept: Kept[] = [];
  const named = new Set(present.manifest.named);
  let changes: Change[] = [];
  for (const difference of await compareStates(workspace, present, target)) {
    if (!selection.includes(difference.path)) continue;
    const reason =
      rules.reasonFor(difference.path) ?? (difference.after ? undefined : rules.unknownThen(difference.path));
    if (reason) kept.push({ path: difference.path, reason });
    else changes.push({ ...difference, kind: kindOf(difference) });
  }

  const pathsOf = (kind: Change["kind"]): BytePath[] => changes.filter((c) => c.kind === kind).map(({ path }) => path);
  const disk = new DiskView(workspace.root, pathsOf("deleted"));
  const inTheWay: BytePath[] = [];
  const stuck = new Set<BytePath>();
  for (const path of pathsOf("added")) {
    const occupant = disk.occupantOf(path);
    const emptied = occupant === "folder" ? disk.emptiedFolders(path) : undefined;
    if (occupant === "nothing" || emptied) {
      for (const folder of emptied ?? []) inTheWay.push(folder);
      // So that undoing the restore knows that it was absent.
      if (wasLeftOut(present.manifest, path)) named.add(path);
      continue;
    }
    if (occupant === "file" && rules.isNamed(path)) named.add(path);
    kept.push({ path, reason: occupant === "file" ? "not-captured-now" : "blocked" });
    stuck.add(path);
  }
  changes = changes.filter(({ path }) => !isWithin(stuck, path));
  // What was restored only because it was named must be named again for the undo.
  for (const { path } of changes) if (rules.isGuarded(path)) named.add(path);

  const mayTouch = (folder: BytePath): boolean => selection.includes(folder) && !rules.reasonFor(folder);
  const foldersToCreate = [...target.manifest.emptyFolders].filter(
    (folder) => mayTouch(folder) && !isWithin(stuck, folder) && disk.occupantOf(folder) === "nothing",
  );
  const written = changes.filter(({ after }) => after).map(({ path }) => path);
  const staying = new Set([...target.manifest.emptyFolders, ...[...written, ...foldersToCreate].flatMap(ancestorsOf)]);
  const vacated = [...pathsOf("deleted").flatMap(ancestorsOf), ...(input.leftoverFolders ?? [])];
  const foldersToPrune = [...new Set([...inTheWay, ...vacated.filter((folder) => !staying.has(folder))])]
    .sort()
    .reverse();
  return {
    changes: changes.sort(byPath),
    kept: kept.sort(byPath),
    foldersToPrune,
    foldersToCreate,
    folderModes: await planFolderModes(input, (folder) => mayTouch(folder) && disk.occupantOf(folder) === "folder"),
    named: [...named],
    present,
  };
}

const byPath = (left: { path: BytePath }, right: { path: BytePath }): number => (left.path < right.path ? -1 : 1);

function kindOf({ before, after }: FileDifference): Change["kind"] {
  if (!before || !after) return before ? "deleted" : "added";
  return before.blob === after.blob && before.isLink === after.isLink ? "mode_changed" : "modified";
}

/** Only for folders that the target has too: one that is new and private stays private. */
async function planFolderModes(
  { workspace, present, target }: PlanInput,
  mayChange: (folder: BytePath) => boolean,
): Promise<Map<BytePath, number>> {
  const { manifest } = target;
  const differing = [...new Set([...present.manifest.folderModes.keys(), ...manifest.folderModes.keys()])].filter(
    (folder) =>
      folderPermissions(present.manifest, folder) !== folderPermissions(manifest, folder) && mayChange(folder),
  );
  const unlisted = differing.some((folder) => !manifest.folderModes.has(folder));
  const leaves = unlisted ? [...(await listFiles(workspace, target)).keys(), ...manifest.emptyFolders] : [];
  const existed = new Set([...manifest.folderModes.keys(), ...manifest.emptyFolders, ...leaves.flatMap(ancestorsOf)]);
  return new Map(
    differing.filter((folder) => existed.has(folder)).map((folder) => [folder, folderPermissions(manifest, folder)]),
  );
}

class LeaveAloneRules {
  readonly #input: PlanInput;
  readonly #protected: Set<BytePath>;
  readonly #newRepositories: Set<BytePath>;

  constructor(input: PlanInput) {
    const [now, then] = [input.present.manifest, input.target.manifest];
    this.#input = input;
    this.#protected = new Set(input.protectedPaths);
    this.#newRepositories = new Set([...now.repositories].filter((path) => !then.repositories.has(path)));
  }

  isNamed(path: BytePath): boolean {
    return this.#input.selection.names(path) || this.#input.target.manifest.named.has(path);
  }

  isGuarded(path: BytePath): boolean {
    return isWithin(this.#protected, path) || isWithin(this.#newRepositories, path);
  }

  reasonFor(path: BytePath): KeptReason | undefined {
    const separators = process.platform === "win32" ? /[/\\:]/ : "/";
    if (path.split(separators).some((name) => name === "" || name === "." || name === ".." || isReservedName(name))) {
      throw new AppError("damaged-checkpoint", `The checkpoint names ${pathText(path)}, which Turnal never captures.`, {
        hint: "It was altered. Choose another checkpoint.",
      });
    }
    if (wasDenied(this.#input.present.manifest, path)) return "denied";
    if (this.isNamed(path) || !this.isGuarded(path)) return undefined;
    return isWithin(this.#protected, path) ? "protected" : "nested-repository";
  }

  /** "Not captured" never means "did not exist". */
  unknownThen(path: BytePath): KeptReason | undefined {
    return wasLeftOut(this.#input.target.manifest, path) ? "not-captured-then" : undefined;
  }
}
