import {
  chmodSync,
  closeSync,
  fchmodSync,
  lstatSync,
  mkdirSync,
  openSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { AppError, unlessMissing } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { ancestorsOf, type BytePath, diskPaths, pathText } from "./byte-path.js";
import { folderPermissions, type Manifest } from "./manifest.js";
import { type CheckpointState, type FileDifference, listFiles, type StoredFile } from "./read/checkpoint-state.js";
import { streamObjects } from "./read/object-stream.js";
import { isReservedName, Surface } from "./surface/surface.js";

export interface MaterialiseOptions {
  /** Files that match are not written, although the checkpoint holds them. */
  denyGlobs?: string[] | undefined;
  /** May give a link another target. */
  relink?: ((path: BytePath, target: BytePath) => BytePath) | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
}

/** Writes a checkpoint into an empty folder. Gives the checkpoint's files. */
export async function materialise(
  workspace: Workspace,
  state: CheckpointState,
  folder: string,
  options: MaterialiseOptions = {},
): Promise<Map<BytePath, StoredFile>> {
  const files = await listFiles(workspace, state);
  const differences = [...files].map(([path, after]) => ({ path, before: undefined, after }));
  await applyDifferences(workspace, { folder, manifest: state.manifest, differences }, options);
  return files;
}

/**
 * Moves a materialised folder to the checkpoint that `manifest` belongs to. It removes each `before` unseen, so the
 * caller must know that the folder holds nobody's work. It never writes through a link.
 */
export async function applyDifferences(
  workspace: Workspace,
  { folder, manifest, differences }: { folder: string; manifest: Manifest; differences: FileDifference[] },
  { denyGlobs = [], relink, signal, onProgress }: MaterialiseOptions = {},
): Promise<void> {
  const folders = new Folders(folder, manifest);
  const { onDisk } = folders;
  for (const { path } of differences) requireCapturable(path);
  for (const { path, before, after } of differences) if (before && !after) folders.removeFile(path);

  // What was denied when the checkpoint was taken is not in it.
  const sameGlobs = denyGlobs.join("\n") === manifest.rules.denyGlobs.join("\n");
  const surface = sameGlobs ? undefined : new Surface({ ...manifest.rules, denyGlobs });
  const writes = differences.filter(({ path, after }) => after && !surface?.denies(path));
  const blobs = writes.map(({ after }) => (after as StoredFile).blob);
  const umask = process.umask();
  let fd: number | undefined;
  let linkTarget = "";
  try {
    for await (const { index, data, last } of streamObjects(workspace, blobs)) {
      const { path, before, after } = writes[index] as FileDifference & { after: StoredFile };
      folders.make(path.slice(0, Math.max(0, path.lastIndexOf("/"))));
      if (before && fd === undefined && !linkTarget) unlessMissing(() => unlinkSync(onDisk(path)));
      if (after.isLink) linkTarget += data.toString("latin1");
      else {
        fd ??= openSync(onDisk(path), "wx", after.permissions);
        writeFileSync(fd, data);
      }
      if (!last) continue;
      if (fd === undefined) symlinkSync(Buffer.from(relink?.(path, linkTarget) ?? linkTarget, "latin1"), onDisk(path));
      else {
        if (after.permissions & umask) fchmodSync(fd, after.permissions);
        closeSync(fd);
      }
      [fd, linkTarget] = [undefined, ""];
      signal?.throwIfAborted();
      onProgress?.({ done: index + 1, total: writes.length });
    }
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
  for (const empty of manifest.emptyFolders) folders.make(requireCapturable(empty));
}

const NOT_CAPTURABLE = process.platform === "win32" ? /(^|[/\\])\.{0,2}([/\\]|$)|:/ : /(^|\/)\.{0,2}(\/|$)/;

function requireCapturable(path: BytePath): BytePath {
  if (!NOT_CAPTURABLE.test(path) && !path.split("/").some(isReservedName)) return path;
  throw new AppError("damaged-checkpoint", `The checkpoint names ${pathText(path)}, which Turnal never captures.`, {
    hint: "It was altered. Choose another checkpoint.",
  });
}

class Folders {
  readonly onDisk: (path: BytePath) => string | Buffer;
  readonly #manifest: Manifest;
  /** Real folders, and not links to any. */
  readonly #known = new Set<BytePath>([""]);

  constructor(root: string, manifest: Manifest) {
    this.onDisk = diskPaths(root);
    this.#manifest = manifest;
  }

  /** Also removes the folders that this leaves empty. */
  removeFile(path: BytePath): void {
    const above = ancestorsOf(path);
    if (!above.every((folder) => this.#isFolder(folder))) return;
    unlessMissing(() => unlinkSync(this.onDisk(path)));
    try {
      for (const folder of above.reverse()) {
        rmdirSync(this.onDisk(folder));
        this.#known.delete(folder);
      }
    } catch {
      // It holds something else.
    }
  }

  /** Folders stay writable for their owner, so that they can be filled and removed. */
  make(folder: BytePath): void {
    if (this.#known.has(folder)) return;
    this.make(ancestorsOf(folder).at(-1) ?? "");
    if (this.#isFolder(folder)) return;
    mkdirSync(this.onDisk(folder));
    this.#known.add(folder);
    if (this.#manifest.folderModes.has(folder)) {
      chmodSync(this.onDisk(folder), folderPermissions(this.#manifest, folder) | 0o700);
    }
  }

  #isFolder(path: BytePath): boolean {
    if (!this.#known.has(path) && lstatSync(this.onDisk(path), { throwIfNoEntry: false })?.isDirectory())
      this.#known.add(path);
    return this.#known.has(path);
  }
}
