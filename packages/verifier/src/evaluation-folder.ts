import { mkdirSync, mkdtempSync, readdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import {
  ancestorsOf,
  applyDifferences,
  type BytePath,
  type CheckpointState,
  compareStates,
  diskPaths,
  type FileDifference,
  type MaterialiseOptions,
  materialise,
  pathText,
  readCheckpoint,
  type StoredFile,
  wasLeftOut,
} from "@turnal/checkpoint-store";
import { AppError, type FileLock, isInside, realPath, removeTree, toAppError, tryLock } from "@turnal/platform";
import type { Config, Workspace } from "@turnal/workspace";
import { copyDependency, differingLockfiles, findDependencies, isPackageFile } from "./dependencies.js";
import { FolderLedger } from "./folder-ledger.js";
import { Relocation } from "./relocation.js";
import type { Supplied } from "./report.js";

export interface EvaluationOptions extends Pick<MaterialiseOptions, "signal" | "onProgress"> {
  config: Pick<Config, "secrets" | "evaluation">;
  /** Allows `moveTo`. */
  movable?: boolean | undefined;
}

const PREFIX = "turnal-eval-";
const IN_USE = "in-use";
const STARTING_MS = 60_000;

/** A checkpoint in an owner-only folder outside the workspace, with a private copy of its ignored dependencies. */
export class EvaluationFolder {
  readonly path: string;
  /** This process's environment without `GIT_*`, and with paths into the live workspace turned to this folder. */
  readonly env: NodeJS.ProcessEnv;
  readonly #workspace: Workspace;
  readonly #options: EvaluationOptions;
  readonly #relocation: Relocation;
  readonly #ledger: FolderLedger;
  readonly #lock: FileLock | undefined;
  readonly #dependencies = new Map<BytePath, number>();
  #state: CheckpointState;
  #files = new Map<BytePath, StoredFile>();

  /** The caller must `remove` or `keep` it. What a killed process leaves is removed by a later call. */
  static async create(
    workspace: Workspace,
    commit: string | CheckpointState,
    options: EvaluationOptions,
  ): Promise<EvaluationFolder> {
    const state = typeof commit === "string" ? await readCheckpoint(workspace, commit) : commit;
    const folder = new EvaluationFolder(workspace, state, options);
    try {
      folder.#files = await materialise(workspace, state, folder.path, folder.#writing());
      await folder.#supplyDependencies();
      if (options.movable) await folder.#ledger.seal();
      return folder;
    } catch (error) {
      folder.remove();
      throw error;
    }
  }

  private constructor(workspace: Workspace, state: CheckpointState, options: EvaluationOptions) {
    const holder = mkdtempSync(join(scratchFolder(workspace), PREFIX));
    this.#lock = tryLock(join(holder, IN_USE), "evaluating");
    // Some tools take a project's name from its folder.
    this.path = join(holder, basename(workspace.root).replace(/^(in-use|clock)$/, "$1-project"));
    mkdirSync(this.path);
    this.#workspace = workspace;
    this.#state = state;
    this.#options = options;
    this.#relocation = new Relocation(workspace.root, this.path);
    this.#ledger = new FolderLedger(this.path, join(holder, "clock"));
    this.env = this.#relocation.env(process.env);
  }

  /** The checkpoint's files that were written here. */
  get files(): ReadonlyMap<BytePath, StoredFile> {
    return this.#files;
  }

  /** Turns a path into the live workspace, in a word of a command, to this folder. */
  redirect(word: string): string {
    return this.#relocation.text(word);
  }

  supplied(): Supplied {
    const lockfiles = differingLockfiles(this.#workspace.root, this.#files, [...this.#dependencies.keys()]);
    const isKnown = (path: BytePath): boolean => this.#files.has(path) || !wasLeftOut(this.#state.manifest, path);
    return {
      dependencies: [...this.#dependencies].map(([path, files]) => ({ path: pathText(path), files })),
      differing_lockfiles: lockfiles.filter(isKnown).map(pathText),
    };
  }

  /** Makes the folder what `create` would give for another checkpoint, by writing only what differs or was changed. */
  async moveTo(commit: string | CheckpointState): Promise<void> {
    if (!this.#options.movable) throw new TypeError("The folder was not created as movable.");
    const state = typeof commit === "string" ? await readCheckpoint(this.#workspace, commit) : commit;
    const comparing = compareStates(this.#workspace, this.#state, state);
    // Git starts within this turn of the event loop, and then compares while this process sweeps.
    const sweeping = new Promise(setImmediate).then(() => this.#ledger.sweep());
    const [moved, { missing, lostFolders }] = await Promise.all([comparing, sweeping]);

    const differences = new Map<BytePath, FileDifference>();
    for (const path of missing) differences.set(path, { path, before: undefined, after: this.#files.get(path) });
    for (const difference of moved) {
      const { path, after } = difference;
      differences.set(path, difference);
      if (after) this.#files.set(path, after);
      else this.#files.delete(path);
    }
    const formerlyEmpty = [...this.#state.manifest.emptyFolders].filter(
      (path) => !state.manifest.emptyFolders.has(path),
    );
    const cameOrWent = moved.filter(({ before, after }) => !(before && after)).map(({ path }) => path);
    const layoutChanged =
      JSON.stringify([...state.manifest.ignoreFiles]) !== JSON.stringify([...this.#state.manifest.ignoreFiles]) ||
      cameOrWent.some((path) => isPackageFile(path) || this.#dependencyOf(path));
    this.#state = state;
    const dropped = layoutChanged ? this.#dropDependencies() : [];
    for (const path of formerlyEmpty) removeTree(diskPaths(this.path)(path));
    const change = { folder: this.path, manifest: state.manifest, differences: [...differences.values()] };
    await applyDifferences(this.#workspace, change, this.#writing());
    for (const path of missing) if (this.#dependencyOf(path) && !this.#files.has(path)) await this.#copy(path, false);
    const added = layoutChanged ? await this.#supplyDependencies() : [];
    const emptyFolders = [...formerlyEmpty, ...state.manifest.emptyFolders];
    await this.#ledger.seal([...lostFolders, ...cameOrWent, ...emptyFolders, ...dropped, ...added]);
  }

  /** Leaves the folder on disk for good. */
  keep(): void {
    removeTree(join(dirname(this.path), IN_USE));
    this.#lock?.release();
  }

  remove(): void {
    try {
      removeTree(this.path);
      this.#lock?.release();
      removeTree(dirname(this.path));
    } catch (cause) {
      const message = `${this.path} could not be removed: ${toAppError(cause).message}`;
      throw new AppError("cleanup-failed", message, { hint: "Delete that folder yourself.", cause });
    }
  }

  #writing(): MaterialiseOptions {
    const { config, signal, onProgress } = this.#options;
    const relink = this.#relocation.link.bind(this.#relocation);
    return { denyGlobs: config.secrets.snapshot_deny_globs, relink, signal, onProgress };
  }

  #dependencyOf(path: BytePath): BytePath | undefined {
    return [path, ...ancestorsOf(path)].find((entry) => this.#dependencies.has(entry));
  }

  #wantedDependencies(): BytePath[] {
    const checkpoint = { files: this.#files, manifest: this.#state.manifest };
    return findDependencies(this.#workspace.root, checkpoint, this.#options.config.evaluation.dependencies);
  }

  #dropDependencies(): BytePath[] {
    const wanted = new Set(this.#wantedDependencies());
    const unwanted = [...this.#dependencies.keys()].filter((path) => !wanted.has(path));
    for (const path of unwanted) {
      removeTree(diskPaths(this.path)(path));
      this.#dependencies.delete(path);
    }
    return unwanted;
  }

  async #supplyDependencies(): Promise<BytePath[]> {
    const added = this.#wantedDependencies().filter((path) => !this.#dependencies.has(path));
    for (const path of added) {
      // The checkpoint may know it as an empty folder.
      removeTree(diskPaths(this.path)(path));
      this.#dependencies.set(path, await this.#copy(path, true));
    }
    return added;
  }

  #copy(path: BytePath, isWhole: boolean): Promise<number> {
    const places = { root: this.#workspace.root, copy: this.path, relocation: this.#relocation };
    return copyDependency(path, isWhole, { ...this.#options, ...places });
  }
}

/** A folder from which walking upwards never reaches the workspace. It is cleared of what killed runs left. */
function scratchFolder({ root, user }: Workspace): string {
  const scratch = [tmpdir(), join(user.state, "evaluations")].map(realPath).find((path) => !isInside(root, path));
  if (!scratch) {
    throw new AppError("no-scratch-folder", `The temporary folder lies inside ${root}.`, {
      hint: "Set TMPDIR to a folder outside it.",
    });
  }
  mkdirSync(scratch, { recursive: true });
  for (const name of readdirSync(scratch).filter((entry) => entry.startsWith(PREFIX))) {
    try {
      const marker = join(scratch, name, IN_USE);
      const { uid, mtimeMs } = statSync(marker);
      const lock =
        uid === (process.getuid?.() ?? uid) && Date.now() - mtimeMs > STARTING_MS && tryLock(marker, "removing");
      if (!lock) continue;
      lock.release();
      removeTree(join(scratch, name));
    } catch {
      // It was kept, or is another user's.
    }
  }
  return scratch;
}
