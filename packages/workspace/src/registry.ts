// The projects on this machine, one file each, so that registering needs no lock and costs one `stat`.
import { hash } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { errorCode, readTextFile, unlessMissing, writeFileAtomic } from "@turnal/platform";
import type { UserFolders } from "./user-folders.js";

export interface RegisteredProject {
  name: string;
  root: string;
}

const folderOf = ({ state }: UserFolders): string => join(state, "projects");
const entryOf = (user: UserFolders, root: string): string => join(folderOf(user), hash("sha256", root).slice(0, 32));

/** A project that the user took off the list stays off it, unless it is registered `again`. */
export function registerProject({ root, user }: { root: string; user: UserFolders }, { again = false } = {}): void {
  try {
    if (again || !existsSync(entryOf(user, root)))
      writeFileAtomic(entryOf(user, root), root, { durable: false, mode: 0o600 });
  } catch (error) {
    // An agent's sandbox cannot write there, and the next command outside it will.
    if (!errorCode(error)) throw error;
  }
}

/** Takes a project off the list: until its next use or, with `forGood`, until it is registered `again`. */
export function forgetProject(user: UserFolders, root: string, { forGood = false } = {}): void {
  if (forGood) writeFileAtomic(entryOf(user, root), "", { mode: 0o600 });
  else rmSync(entryOf(user, root), { force: true });
}

/** A listed project may have been moved or deleted since. */
export function listProjects(user: UserFolders): RegisteredProject[] {
  const entries = (unlessMissing(() => readdirSync(folderOf(user))) ?? []).filter((name) => !name.endsWith(".tmp"));
  const roots = entries.flatMap((name) => readTextFile(join(folderOf(user), name)) || []);
  return roots.sort().map((root) => ({ name: basename(root), root }));
}
