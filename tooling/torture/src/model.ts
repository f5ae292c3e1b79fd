// What must be true, kept with no help from the product.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

/** Path to Git blob id. Every version that is written is unique, so a lost one cannot hide behind a copy. */
export type Files = Map<string, string>;

export interface Checkpoint {
  commit: string;
  files: Files;
  /** The path that was unreadable then. */
  hidden: string | undefined;
}

export interface Worktree {
  root: string;
  /** What was on disk before this round, and what has been written since. */
  files: Files;
  saves: Checkpoint[];
  hidden?: string | undefined;
}

export interface Prompt {
  session: string;
  /** A full disk, or the kill of a hook's own helper, may have cost this event. That must then show. */
  mayBeLost: boolean;
}

export class Model {
  readonly versions = new Set<string>();
  readonly prompts = new Map<string, Prompt>();
  /** By prompt: the files at the end of a turn that had its worktree to itself. */
  readonly turnEnds = new Map<string, Omit<Checkpoint, "commit">>();
  readonly sessions: string[] = [];
  /** Drops that were begun and did not succeed. */
  readonly dropping: string[] = [];
  readonly dropped = new Set<string>();
  readonly stageLines: string[] = [];
  readonly violations: string[] = [];

  require(holds: unknown, violation: string): void {
    if (!holds) this.violations.push(violation);
  }
}

export function blobId(content: string | Buffer): string {
  return createHash("sha1")
    .update(`blob ${Buffer.byteLength(content)}\0`)
    .update(content)
    .digest("hex");
}

export function filesUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

export function readFiles(root: string, folder = "src"): Files {
  return new Map(filesUnder(join(root, folder)).map((file) => [relative(root, file), blobId(readFileSync(file))]));
}

export const isUnder = (path: string, top: string | undefined): boolean => `${path}/`.startsWith(`${top}/`);
export const isIgnored = (path: string): boolean => path.endsWith(".log");

export function differences(left: Files, right: Files): string[] {
  return [...new Set([...left.keys(), ...right.keys()])].filter((path) => left.get(path) !== right.get(path));
}
