import type { Stats } from "node:fs";
import type { BytePath } from "../byte-path.js";
import type { Note, SkipReason } from "../manifest.js";

/** What `lstat` said when a node was last read. A `ctimeMs` of `UNTRUSTED` matches nothing. */
export interface Stamp {
  mode: number;
  size: number;
  ino: number;
  mtimeMs: number;
  ctimeMs: number;
}

export interface FileNode extends Stamp {
  kind: "file";
  /** The blob's id; empty until the file has been read. */
  id: string;
}

export interface SkippedNode {
  kind: "skipped";
  reason: SkipReason;
}

export interface Folder extends Stamp {
  kind: "folder";
  /** Empty for the root; otherwise it ends in a slash. */
  path: BytePath;
  parent: Folder | undefined;
  /** Ignored entries are not kept. */
  entries: Map<BytePath, TreeNode>;
  ignoreText: string | undefined;
  hasIgnored: boolean;
  isRepository: boolean;
  /** Ignored itself, and entered only for the sake of tracked or named files. */
  isIgnored: boolean;
  /** Every name in it must be judged again. */
  unjudged: boolean;
  /** `id` and `notes` are out of date. */
  changed: boolean;
  /** The tree's id; empty if no file lies beneath. */
  id: string;
  /** For this folder and all beneath it. */
  notes: Note[];
}

export type TreeNode = FileNode | SkippedNode | Folder;

export const UNTRUSTED = -1;

export function newFolder(path: BytePath, parent: Folder | undefined): Folder {
  return {
    kind: "folder",
    mode: 0,
    size: 0,
    ino: 0,
    mtimeMs: 0,
    ctimeMs: UNTRUSTED,
    path,
    parent,
    entries: new Map(),
    ignoreText: undefined,
    hasIgnored: false,
    isRepository: false,
    isIgnored: false,
    unjudged: true,
    changed: true,
    id: "",
    notes: [],
  };
}

export function matchesStamp(stamp: Stamp, stats: Stats): boolean {
  return (
    stamp.ctimeMs === stats.ctimeMs &&
    stamp.mtimeMs === stats.mtimeMs &&
    stamp.size === stats.size &&
    stamp.ino === stats.ino &&
    stamp.mode === stats.mode
  );
}

/**
 * A path changed in the clock tick in which the scan began can change again and keep its times, so it is not trusted.
 * Whole-second times come from a file system whose tick may be two seconds.
 */
export function trustedCtime({ ctimeMs, mtimeMs }: Stats, scanStartMs: number): number {
  const coarse = ctimeMs % 1000 === 0 || mtimeMs % 1000 === 0;
  const recent = ctimeMs >= scanStartMs || (coarse && Math.abs(scanStartMs - mtimeMs) <= 2000);
  return recent || (ctimeMs % 1000 === 0 && ctimeMs >= scanStartMs - 2000) ? UNTRUSTED : ctimeMs;
}

export function markChanged(folder: Folder): void {
  for (let above: Folder | undefined = folder; above; above = above.parent) above.changed = true;
}

export function* foldersBeneath(top: Folder): Generator<Folder> {
  const waiting = [top];
  for (let folder = waiting.pop(); folder; folder = waiting.pop()) {
    yield folder;
    for (const node of folder.entries.values()) if (node.kind === "folder") waiting.push(node);
  }
}

/** The nodes along a path, from the root down, as far as the tree has them. */
export function nodesAlong(root: Folder, path: BytePath): TreeNode[] {
  const nodes: TreeNode[] = [root];
  for (const name of path.split("/")) {
    const last = nodes.at(-1);
    const next = last?.kind === "folder" ? last.entries.get(name) : undefined;
    if (!next) break;
    nodes.push(next);
  }
  return nodes;
}
