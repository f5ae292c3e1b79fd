import { lstatSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { AppError, unlessMissing } from "@turnal/platform";
import { unlessUnreadable } from "@turritopsis/stage-store";
import { folderOf, isManifest, isProse, languageOf, nameOf, originalOf, retiredFolderOf } from "./file-kinds.js";
import { FOREIGN_FOLDERS, listFiles } from "./list-files.js";
import { withheldBy } from "./secrets.js";
import { type Area, groupBy, spreadOverAreas } from "./spread.js";

export interface ScanOptions {
  /** More files to withhold, as globs from the project's root. */
  denyGlobs?: readonly string[] | undefined;
  onProgress?: ((step: string) => void) | undefined;
}

/** A project's files, sorted by what they are. No file has been opened yet. */
export interface Inventory {
  root: string;
  /** Every listed path, whatever became of it. */
  all: Set<string>;
  /** The files that may be read, in an order of which every start covers the areas evenly. */
  live: string[];
  areas: Area[];
  withheld: string[];
  /** Dependencies, build output and lock files. */
  foreign: string[];
  /** By retired folder. */
  buried: Map<string, string[]>;
  leftovers: string[];
  /** By pattern. Only the newest of each is live. */
  clusters: Map<string, string[]>;
}

const CLUSTER_SIZE = 5;
const FOREIGN = new RegExp(
  `(?:^|/)(?:${FOREIGN_FOLDERS.join("|").replaceAll(".", "\\.")})/|(?:\\.lock|-lock\\.(?:json|yaml)|\\.min\\.js|go\\.sum)$`,
);

export function projectFolder(path: string): string {
  if (unlessMissing(() => statSync(path))?.isDirectory()) return realpathSync.native(path);
  throw new AppError("missing-file", `${path} is not a folder.`, { hint: "Name the project's folder." });
}

export async function takeInventory(folder: string, { denyGlobs, onProgress }: ScanOptions = {}): Promise<Inventory> {
  const root = projectFolder(folder);
  onProgress?.("Listing files");
  const paths = (await listFiles(root)).sort();
  const all = new Set(paths);
  const packages = new Set(paths.filter(isManifest).map(folderOf));
  const isWithheld = withheldBy(denyGlobs);
  // Deeper down, `build` and `target` are as likely to be source.
  const isOutput = (path: string): boolean => {
    const at = path.search(/(?:^|\/)(?:build|target)\//);
    return at === 0 || (at > 0 && packages.has(path.slice(0, at)));
  };
  const kinds = groupBy(paths, (path) => {
    if (FOREIGN.test(path) || isOutput(path)) return "foreign";
    if (isWithheld(path)) return "withheld";
    if (retiredFolderOf(path)) return "buried";
    const original = originalOf(path);
    // A dated page or source file with no original beside it is a file in its own right.
    return original && (all.has(original) || !(languageOf(path) || isProse(path))) ? "leftover" : "live";
  });
  const candidates = kinds.get("live") ?? [];
  const clusters = findClusters(candidates);
  const repeats = new Set([...clusters.values()].flatMap((members) => newestFirst(root, members).slice(1)));
  const { order, areas } = spreadOverAreas(candidates.filter((path) => !repeats.has(path)));
  return {
    root,
    all,
    live: order,
    areas,
    withheld: kinds.get("withheld") ?? [],
    foreign: kinds.get("foreign") ?? [],
    buried: groupBy(kinds.get("buried") ?? [], (path) => retiredFolderOf(path) as string),
    leftovers: kinds.get("leftover") ?? [],
    clusters,
  };
}

/** Files of one folder whose names differ only in numbers or hashes. Source files such as `ad7124.c` each stand alone. */
function findClusters(paths: string[]): Map<string, string[]> {
  const numbered = paths.filter((path) => !languageOf(path) && /\d/.test(nameOf(path)));
  const groups = groupBy(numbered, (path) => {
    const name = nameOf(path);
    return (
      path.slice(0, -name.length) +
      name.replace(/[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}|[0-9a-f]{7,}|\d+/gi, "*")
    );
  });
  return new Map([...groups].filter(([, members]) => members.length >= CLUSTER_SIZE));
}

function newestFirst(root: string, paths: string[]): string[] {
  const dated = paths.map((path) => ({ path, time: unlessUnreadable(() => lstatSync(join(root, path)).mtimeMs) ?? 0 }));
  return dated
    .reverse()
    .sort((a, b) => b.time - a.time)
    .map(({ path }) => path);
}

/** The biggest groups as `[name, count]`. */
export function largest(groups: Map<string, string[]>, count: number): [string, number][] {
  const sizes = [...groups].map(([name, members]): [string, number] => [name, members.length]);
  return sizes.sort((a, b) => b[1] - a[1]).slice(0, count);
}
