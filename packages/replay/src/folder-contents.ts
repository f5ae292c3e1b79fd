import { lstatSync, readdirSync } from "node:fs";
import {
  ancestorsOf,
  type BytePath,
  diskPaths,
  hashOnDisk,
  isReservedName,
  type Manifest,
  type StoredFile,
  wasLeftOut,
} from "@turnal/checkpoint-store";
import { unlessMissing } from "@turnal/platform";

export interface FolderContents {
  files: Map<BytePath, StoredFile>;
  /** What no checkpoint would hold, such as ignored files. Such a folder is named, and not entered. */
  others: BytePath[];
}

/** Reads a replay folder from disk. `known` paths are read whatever the ignore rules say. */
export function readFolder(folder: string, manifest: Manifest, known: BytePath[]): FolderContents {
  const onDisk = diskPaths(folder);
  const expected = new Set(known.flatMap((path) => [path, ...ancestorsOf(path)]));
  const contents: FolderContents = { files: new Map(), others: [] };
  const visit = (prefix: BytePath): void => {
    for (const name of unlessMissing(() => readdirSync(onDisk(prefix), "latin1")) ?? []) {
      const path = prefix + name;
      const stats = lstatSync(onDisk(path));
      const isLink = stats.isSymbolicLink();
      const isOther =
        !expected.has(path) &&
        (isReservedName(name) || wasLeftOut(manifest, stats.isDirectory() ? `${path}/file` : path));
      if (stats.isDirectory() && (!isOther || readdirSync(onDisk(path)).length === 0)) visit(`${path}/`);
      else if (isOther || !(isLink || stats.isFile())) contents.others.push(path);
      else
        contents.files.set(path, {
          blob: hashOnDisk(onDisk(path), stats),
          isLink,
          permissions: isLink ? 0o777 : stats.mode & 0o7777,
        });
    }
  };
  visit("");
  return contents;
}

export function sameFile(left: StoredFile | undefined, right: StoredFile | undefined): boolean {
  const sameMode = process.platform === "win32" || left?.permissions === right?.permissions;
  return left?.blob === right?.blob && left?.isLink === right?.isLink && sameMode;
}
