import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  lstatSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import {
  ancestorsOf,
  type BytePath,
  diskPaths,
  folderPermissions,
  hashOnDisk,
  type Manifest,
  pathText,
  type StoredFile,
  streamObjects,
} from "@turnal/checkpoint-store";
import { AppError, errorCode, flushFiles, unlessMissing } from "@turnal/platform";
import type { LockedStore } from "@turnal/recorder";
import type { Change, RestorePlan } from "./model.js";

export interface ApplyOptions {
  /** The target's, for the permissions of folders that have to be made. */
  manifest: Manifest;
  temporaryName: BytePath;
  /** Called after each file. */
  onChanged(): void;
}

type OnDisk = (path: BytePath) => string | Buffer;

export const folderOf = (path: BytePath): BytePath => path.slice(0, path.lastIndexOf("/") + 1);

/** Refuses a plan that would stop halfway at a folder which this user cannot write to. */
export function requireWritable(root: string, { changes }: RestorePlan): void {
  const onDisk = diskPaths(root);
  for (const folder of new Set(
    changes.filter(({ kind }) => kind !== "mode_changed").map(({ path }) => folderOf(path)),
  )) {
    try {
      unlessMissing(() => accessSync(onDisk(folder), constants.W_OK));
    } catch (cause) {
      if (errorCode(cause) === "ELOOP") continue;
      throw new AppError(
        "folder-read-only",
        `The folder ${pathText(folder) || "./"} is not writable. Nothing was changed.`,
        {
          hint: "Make it writable, or name the other paths after `--`.",
          cause,
        },
      );
    }
  }
}

/** Carries out a plan. A path is replaced or deleted only if it still holds the very bytes that the plan saw. */
export async function applyPlan({ workspace }: LockedStore, plan: RestorePlan, options: ApplyOptions): Promise<void> {
  const files = new WorkspaceFiles(diskPaths(workspace.root), options);
  const ofKind = (...kinds: Change["kind"][]): Change[] => plan.changes.filter(({ kind }) => kinds.includes(kind));
  for (const change of ofKind("deleted")) files.remove(change);
  for (const folder of plan.foldersToPrune) files.prune(folder);

  const writes = ofKind("added", "modified");
  let replacement: Replacement | undefined;
  try {
    const blobs = writes.map(({ after }) => (after as StoredFile).blob);
    for await (const { index, data, last } of streamObjects(workspace, blobs)) {
      replacement ??= files.prepare(writes[index] as Change);
      replacement.write(data);
      if (!last) continue;
      replacement.install();
      replacement = undefined;
    }
  } finally {
    replacement?.discard();
  }

  for (const change of ofKind("mode_changed")) files.changeMode(change);
  for (const folder of plan.foldersToCreate) files.makeFolders(`${folder}/`);
  await files.finish(plan.folderModes);
}

interface Replacement {
  write(data: Buffer): void;
  install(): void;
  discard(): void;
}

class WorkspaceFiles {
  readonly #onDisk: OnDisk;
  readonly #options: ApplyOptions;
  readonly #touched = new Set<BytePath>();
  readonly #madeFolders = new Map<BytePath, number>();

  constructor(onDisk: OnDisk, options: ApplyOptions) {
    this.#onDisk = onDisk;
    this.#options = options;
  }

  remove(change: Change): void {
    this.#requireAsPlanned(change);
    unlinkSync(this.#onDisk(change.path));
    this.#done(folderOf(change.path));
  }

  /** `rmdir` takes only an empty folder, so it cannot take anything with it. */
  prune(folder: BytePath): void {
    try {
      if (this.#hasRealParents(folder)) rmdirSync(this.#onDisk(folder));
    } catch {
      // It holds something, or is gone.
    }
  }

  changeMode(change: Change): void {
    this.#requireAsPlanned(change);
    chmodSync(this.#onDisk(change.path), (change.after as StoredFile).permissions);
    this.#done(change.path);
  }

  /** The new content is written beside its target and renamed over it, so a full disk never leaves a file missing. */
  prepare(change: Change): Replacement {
    const { isLink, permissions } = change.after as StoredFile;
    this.makeFolders(change.path);
    const temporary = this.#onDisk(folderOf(change.path) + this.#options.temporaryName);
    let fd = isLink ? undefined : openSync(temporary, "wx", 0o600);
    const linkTarget: Buffer[] = [];
    const close = (): void => {
      if (fd !== undefined) closeSync(fd);
      fd = undefined;
    };
    return {
      write: (data) => void (fd === undefined ? linkTarget.push(data) : writeFileSync(fd, data)),
      install: () => {
        const old = this.#requireAsPlanned(change);
        if (fd === undefined) symlinkSync(Buffer.concat(linkTarget), temporary);
        else {
          // Run as root, a restore must not take a user's file away from them.
          const owner = process.getuid?.() === 0 && (old ?? lstatSync(this.#onDisk(folderOf(change.path))));
          if (owner) fchownSync(fd, owner.uid, owner.gid);
          fchmodSync(fd, permissions);
        }
        close();
        renameSync(temporary, this.#onDisk(change.path));
        if (!isLink) this.#touched.add(change.path);
        this.#done(folderOf(change.path));
      },
      discard: () => {
        close();
        rmSync(temporary, { force: true });
      },
    };
  }

  /** Makes the folders above a path. They stay writable until `finish`. */
  makeFolders(path: BytePath): void {
    for (const folder of ancestorsOf(path)) {
      const stats = lstatSync(this.#onDisk(folder), { throwIfNoEntry: false });
      if (stats?.isDirectory()) continue;
      if (stats) throw changedMeanwhile(folder);
      const permissions = folderPermissions(this.#options.manifest, folder);
      mkdirSync(this.#onDisk(folder), permissions | 0o700);
      this.#madeFolders.set(folder, permissions);
      this.#touched.add(folderOf(folder));
    }
  }

  async finish(folderModes: Map<BytePath, number>): Promise<void> {
    await flushFiles([...this.#touched].map(this.#onDisk));
    const deepestFirst = [...this.#madeFolders, ...folderModes].sort(([left], [right]) => (left < right ? 1 : -1));
    for (const [folder, permissions] of deepestFirst) {
      if (this.#hasRealParents(`${folder}/`)) chmodSync(this.#onDisk(folder), permissions);
    }
  }

  #hasRealParents(path: BytePath): boolean {
    return ancestorsOf(path).every((folder) =>
      lstatSync(this.#onDisk(folder), { throwIfNoEntry: false })?.isDirectory(),
    );
  }

  #requireAsPlanned({ path, before }: Change): Stats | undefined {
    if (!this.#hasRealParents(path)) throw changedMeanwhile(path);
    const stats = lstatSync(this.#onDisk(path), { throwIfNoEntry: false });
    if (!before && !stats) return undefined;
    const sameKind = before && (before.isLink ? stats?.isSymbolicLink() : stats?.isFile());
    if (!stats || !sameKind || hashOnDisk(this.#onDisk(path), stats) !== before.blob) throw changedMeanwhile(path);
    return stats;
  }

  #done(touched: BytePath): void {
    this.#touched.add(touched);
    this.#options.onChanged();
  }
}

function changedMeanwhile(path: BytePath): AppError {
  return new AppError("changed-meanwhile", `${pathText(path)} changed during the restore, and was left as it is.`, {
    hint: "Stop whatever is writing to it, and try again.",
  });
}
