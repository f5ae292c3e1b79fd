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

export type TreeNode = FileNode | SkippedNode | Folder;

export const UNTRUSTED = -1;

/** Files that are still rows of the stat cache. Making nodes of them all would cost a fresh process half a stat pass. */
export interface CachedFiles {
  /** Whether `isSame` holds for each. The stamp object is reused. */
  every(isSame: (name: BytePath, stamp: Stamp) => boolean): boolean;
  moveTo(entries: Map<BytePath, TreeNode>): void;
}

export class Folder implements Stamp {
  readonly kind = "folder";
  /** Empty for the root; otherwise it ends in a slash. */
  readonly path: BytePath;
  readonly parent: Folder | undefined;
  mode = 0;
  size = 0;
  ino = 0;
  mtimeMs = 0;
  ctimeMs = UNTRUSTED;
  /** Every entry but the `cachedFiles`, which are all ordinary: read, and with the usual permissions. */
  readonly loaded = new Map<BytePath, TreeNode>();
  cachedFiles: CachedFiles | undefined;
  ignoreText: string | undefined;
  hasIgnored = false;
  isRepository = false;
  /** Ignored itself, and entered only for the sake of tracked or named files. */
  isIgnored = false;
  /** Every name in it must be judged again. */
  unjudged = true;
  /** `id` and `notes` are out of date. */
  changed = true;
  /** The tree's id; empty if no file lies beneath. */
  id = "";
  /** For this folder and all beneath it. */
  notes: Note[] = [];

  constructor(path: BytePath, parent: Folder | undefined) {
    this.path = path;
    this.parent = parent;
  }

  /** Ignored entries are not kept. */
  get entries(): Map<BytePath, TreeNode> {
    this.cachedFiles?.moveTo(this.loaded);
    this.cachedFiles = undefined;
    return this.loaded;
  }

  get(name: BytePath): TreeNode | undefined {
    return this.loaded.get(name) ?? this.entries.get(name);
  }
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
    for (const node of folder.loaded.values()) if (node.kind === "folder") waiting.push(node);
  }
}

/** The nodes along a path, from the root down, as far as the tree has them. */
export function nodesAlong(root: Folder, path: BytePath): TreeNode[] {
  const nodes: TreeNode[] = [root];
  for (const name of path.split("/")) {
    const last = nodes.at(-1);
    const next = last?.kind === "folder" ? last.get(name) : undefined;
    if (!next) break;
    nodes.push(next);
  }
  return nodes;
}
