import {
  constants,
  type Dirent,
  existsSync,
  lstatSync,
  mkdirSync,
  promises,
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import {
  ancestorsOf,
  type BytePath,
  diskPaths,
  hashOnDisk,
  type Manifest,
  type StoredFile,
  toBytePath,
  wasLeftOut,
} from "@turnal/checkpoint-store";
import { errorCode, unlessMissing } from "@turnal/platform";
import type { Relocation } from "./relocation.js";

const PACKAGE_FILE =
  /(?:^|\/)(?:package\.json|pyproject\.toml|setup\.py|requirements[^/]*\.txt|Pipfile|composer\.json|go\.mod|Gemfile|Podfile|mix\.exs|Cargo\.toml)$/;
const LOCKFILES = [
  ...["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb", "uv.lock"],
  ...["poetry.lock", "Pipfile.lock", "requirements.txt", "composer.lock", "go.sum", "Gemfile.lock", "Podfile.lock"],
  ...["mix.lock", "Cargo.lock"],
];
/** These hold dependencies even in a checkpoint from before they were ignored. `vendor` may be source. */
const NEVER_SOURCE = /(?:^|\/)(?:node_modules|\.venv)$/;
/** What tools have built from the live sources. */
const CACHE = /\/(?:node_modules\/\.(?:cache|vite|vite-temp|vitest|tmp)|__pycache__)$/;
/** Launchers and path files, in which package managers write the project's absolute path. */
const NAMES_THE_PROJECT =
  /(?:\/\.bin|venv\/(?:bin|Scripts))\/[^/]+$|\.(?:pth|egg-link)$|\/(?:__editable__[^/]*|pyvenv\.cfg|\.modules\.yaml|\.pnpm-workspace-state[^/]*)$/;
const MAX_LAUNCHER_BYTES = 1 << 20;
const PARALLEL_COPIES = 8;

export interface CheckpointFiles {
  files: Map<BytePath, StoredFile>;
  manifest: Manifest;
}

export const isPackageFile = (path: BytePath): boolean => PACKAGE_FILE.test(path);
const folderOf = (path: BytePath): BytePath => path.slice(0, path.lastIndexOf("/") + 1);

/** The live workspace's ignored dependency folders, at its root and beside each of the checkpoint's package files. */
export function findDependencies(root: string, { files, manifest }: CheckpointFiles, names: string[]): BytePath[] {
  const onDisk = diskPaths(root);
  const paths = [...files.keys()];
  const homes = new Set(["", ...paths.filter(isPackageFile).map(folderOf)]);
  const wanted = names
    .map((name) => toBytePath(name).replace(/^\.\/|\/+$/g, ""))
    .filter((name) => !/(^|\/)\.{0,2}(\/|$)/.test(name));
  const found = [...homes]
    .flatMap((home) => wanted.map((name) => home + name))
    .filter((path) => existsSync(onDisk(path)) && ![path, ...ancestorsOf(path)].some((entry) => files.has(entry)))
    .filter((path) => NEVER_SOURCE.test(path) || wasLeftOut(manifest, path) || wasLeftOut(manifest, `${path}/file`))
    .filter((path) => !paths.some((file) => file.startsWith(`${path}/`)));
  return found.filter((path) => !ancestorsOf(path).some((folder) => found.includes(folder)));
}

/** The lockfiles at or above the dependency folders that are not, in the checkpoint, as they are now. */
export function differingLockfiles(
  root: string,
  files: CheckpointFiles["files"],
  dependencies: BytePath[],
): BytePath[] {
  const onDisk = diskPaths(root);
  const homes = new Set(dependencies.flatMap((path) => ["", ...ancestorsOf(path).map((folder) => `${folder}/`)]));
  return [...homes]
    .flatMap((home) => LOCKFILES.map((name) => home + name))
    .filter((path) => {
      const stats = lstatSync(onDisk(path), { throwIfNoEntry: false });
      const live = stats && !stats.isDirectory() ? hashOnDisk(onDisk(path), stats) : undefined;
      return live !== files.get(path)?.blob;
    });
}

export interface CopyOptions {
  root: string;
  copy: string;
  relocation: Relocation;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
}

/**
 * Copies a dependency folder, or one entry of it, copy-on-write where the file system can. Hard links would be
 * quicker, but a check could then change the live files. Gives the number of files.
 */
export async function copyDependency(top: BytePath, isWhole: boolean, options: CopyOptions): Promise<number> {
  const { relocation, signal, onProgress } = options;
  const [live, copy] = [diskPaths(options.root), diskPaths(options.copy)];
  const files: BytePath[] = [];
  const visit = (path: BytePath, entry: Dirent | Stats | undefined): void => {
    if (entry?.isFile()) files.push(path);
    else if (entry?.isSymbolicLink()) {
      symlinkSync(Buffer.from(relocation.link(path, readlinkSync(live(path), "latin1")), "latin1"), copy(path));
    } else if (entry?.isDirectory() && !CACHE.test(`/${path}`)) {
      mkdirSync(copy(path));
      const entries = unlessMissing(() => readdirSync(live(path), { encoding: "latin1", withFileTypes: true }));
      for (const inner of entries ?? []) if (inner.name !== ".git") visit(`${path}/${inner.name}`, inner);
    }
  };
  mkdirSync(copy(folderOf(top)), { recursive: true });
  // A dependency folder that is itself a link is shared with something else, so its content is copied.
  visit(top, (isWhole ? statSync : lstatSync)(live(top), { throwIfNoEntry: false }));

  const copyFile = async (path: BytePath): Promise<void> => {
    const stats = NAMES_THE_PROJECT.test(path) ? statSync(live(path)) : undefined;
    const bytes = stats && stats.size <= MAX_LAUNCHER_BYTES ? readFileSync(live(path)) : undefined;
    if (bytes && !bytes.includes(0))
      writeFileSync(copy(path), relocation.bytes(bytes), { mode: stats?.mode, flag: "wx" });
    else await promises.copyFile(live(path), copy(path), constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  };
  const queue = files.values();
  let done = 0;
  const worker = async (): Promise<void> => {
    for (const path of queue) {
      signal?.throwIfAborted();
      await copyFile(path).catch((error) => (errorCode(error) === "ENOENT" ? undefined : Promise.reject(error)));
      onProgress?.({ done: ++done, total: files.length });
    }
  };
  // All must have stopped before a failure lets the caller remove the folder.
  for (const outcome of await Promise.allSettled(Array.from({ length: PARALLEL_COPIES }, worker))) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
  return files.length;
}
