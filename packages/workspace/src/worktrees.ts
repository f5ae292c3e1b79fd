// Folders other than the store's own that record into it. Each has its own identity, lock, logs and refs.
import { hash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { AppError, readSmallFile, readTextFile, unlessMissing, writeFileAtomic } from "@turnal/platform";
import * as z from "zod/mini";
import { type Layout, STORE_FOLDER } from "./layout.js";
import { findProjectRepository, followPointer, type ProjectRepository } from "./project-repository.js";

/**
 * `linked` is a Git worktree of the store's repository, `attached` any folder joined by command, `attempt` the
 * folder of one fork, and `imported` history from another store, which has no folder here.
 */
export type WorktreeKind = "primary" | "linked" | "attached" | "attempt" | "imported";

export interface Worktree {
  id: string;
  kind: WorktreeKind;
  /** Where it was last seen. */
  root: string | undefined;
}

/** What an attached folder's `.turnal` holds in place of a store. */
export interface StoreLink {
  store: string;
  worktree_id: string;
  /** The workspace is this subfolder, so that it has no `.turnal` of its own. */
  folder?: string | undefined;
}

export const WORKTREE_ID = /^wt_[0-9a-f]{32}$/;

const linkSchema = z.object({
  version: z.literal(1),
  store: z.string(),
  worktree_id: z.string().check(z.regex(WORKTREE_ID)),
  folder: z.optional(z.string().check(z.regex(/^(?!\.\.?$)[^/\\]+$/))),
});
const recordSchema = z.object({
  version: z.literal(1),
  kind: z.enum(["linked", "attached", "attempt", "imported"]),
  root: z.optional(z.string()),
});

export const linkPath = (folder: string): string => join(folder, STORE_FOLDER, "link.json");
const recordPath = (log: string, id: string): string => join(log, id, "worktree.json");

export function derivedWorktreeId(...parts: string[]): string {
  return `wt_${hash("sha256", JSON.stringify(parts)).slice(0, 32)}`;
}

export function readLink(folder: string): StoreLink | undefined {
  const text = readTextFile(linkPath(folder));
  try {
    return text === undefined ? undefined : linkSchema.parse(JSON.parse(text));
  } catch (cause) {
    throw new AppError("damaged-link", `${linkPath(folder)} is damaged, or from a newer Turnal.`, {
      hint: "Run `turnal worktree attach --store PATH` here.",
      cause,
    });
  }
}

export function writeLink(folder: string, link: StoreLink): void {
  writeFileAtomic(linkPath(folder), `${JSON.stringify({ version: 1, ...link }, null, 2)}\n`, { followLink: false });
}

export function readWorktree({ log }: Pick<Layout, "log">, id: string): Worktree | undefined {
  try {
    const { kind, root } = recordSchema.parse(JSON.parse(readTextFile(recordPath(log, id)) ?? ""));
    return { id, kind, root };
  } catch {
    return undefined;
  }
}

export function writeWorktree({ log }: Pick<Layout, "log">, { id, kind, root }: Worktree): void {
  const text = `${JSON.stringify({ version: 1, kind, root }, null, 2)}\n`;
  if (readTextFile(recordPath(log, id)) !== text)
    writeFileAtomic(recordPath(log, id), text, { mode: 0o600, followLink: false });
}

/** Every worktree that the store knows, its own first. */
export function listWorktrees(layout: Pick<Layout, "log" | "store">, primaryId: string): Worktree[] {
  const others = readdirSync(layout.log).filter((name) => WORKTREE_ID.test(name) && name !== primaryId);
  return [
    { id: primaryId, kind: "primary", root: dirname(layout.store) },
    ...others.map((id) => readWorktree(layout, id) ?? ({ id, kind: "imported", root: undefined } as const)),
  ];
}

/** Whether `folder` is the top of a linked Git worktree. The launcher makes the same test, in shell. */
export function isLinkedTop(folder: string): boolean {
  return /[/\\]worktrees[/\\][^/\\]+$/.test(readSmallFile(join(folder, ".git"))?.trimEnd() ?? "");
}

export interface SiblingWorktrees {
  /** The name under which Git knows the folder's own worktree. It survives `git worktree move`. */
  name: string;
  /** The same folder in the main worktree, unless the repository is bare. */
  main: string | undefined;
  /** The same folder in each other worktree, the main one first. */
  all: string[];
}

/** Where else the same project is checked out. A copy of a linked worktree is no part of its repository. */
export function siblingsOf(folder: string): SiblingWorktrees | undefined {
  const repository = findProjectRepository(folder);
  if (!repository || isCopy(repository)) return undefined;
  const { top, gitFolder, commonFolder } = repository;
  const registry = join(commonFolder, "worktrees");
  const linkedTops = (unlessMissing(() => readdirSync(registry)) ?? []).flatMap(
    (name) => topOf(join(registry, name)) ?? [],
  );
  const mainTop = resolve(commonFolder, "..", ".git") === commonFolder ? dirname(commonFolder) : undefined;
  const sameFolderIn = (other: string): string => join(other, relative(top, folder));
  return {
    name: relative(commonFolder, gitFolder).replaceAll("\\", "/"),
    main: mainTop && sameFolderIn(mainTop),
    all: [...(mainTop ? [mainTop] : []), ...linkedTops].filter((other) => other !== top).map(sameFolderIn),
  };
}

function topOf(gitFolder: string): string | undefined {
  const dotGit = followPointer(gitFolder, readSmallFile(join(gitFolder, "gitdir")));
  return dotGit && dirname(dotGit);
}

function isCopy({ top, gitFolder, commonFolder }: ProjectRepository): boolean {
  const registered = gitFolder === commonFolder ? top : topOf(gitFolder);
  return registered !== undefined && registered !== top && existsSync(join(registered, ".git"));
}
