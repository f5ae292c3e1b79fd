import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { AppError, readTextFile, unlessMissing, writeFileAtomic } from "@turnal/platform";
import { newIdentity, readIdentity, type StoreIdentity, writeIdentity } from "./identity.js";
import { type Layout, layoutOf, STORE_FOLDER } from "./layout.js";
import { registerProject } from "./registry.js";
import { type UserFolders, userFolders } from "./user-folders.js";

export interface Workspace {
  /** The project's folder, with links resolved. */
  root: string;
  layout: Layout;
  identity: StoreIdentity;
  user: UserFolders;
}

const STARTER_CONFIG = `# Turnal's settings for this project. \`turnal status\` reports any mistake in this file.
version = 1

[secrets]
# store_prompts = false
# store_tool_io = false
`;

/** The nearest folder at or above `start` that has a `.turnal` folder. */
export function findRoot(start: string): string | undefined {
  for (let folder = unlessMissing(() => realpathSync.native(start)) ?? start; ; folder = dirname(folder)) {
    if (unlessMissing(() => statSync(join(folder, STORE_FOLDER)))?.isDirectory()) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** Opens the workspace that holds `start`. Writes nothing. */
export function openWorkspace(start: string, user: UserFolders = userFolders()): Workspace {
  const root = findRoot(start);
  if (root !== undefined) {
    const layout = layoutOf(root, user);
    const identity = readIdentity(layout);
    if (identity) return { root, layout, identity, user };
  }
  throw new AppError("no-workspace", `Turnal is not set up in ${root ?? `${start} or any folder above it`}.`, {
    hint: "Run `turnal init` in the project's top folder.",
  });
}

/** Refuses a folder that must not get a store, or whose store is not ours to touch. Returns whether it has a store. */
export function requireUsableRoot(root: string, user: UserFolders): boolean {
  const home = unlessMissing(() => realpathSync.native(user.home));
  if (root === dirname(root) || root === home) {
    throw new AppError("unsafe-root", `${root} is your home folder or the root of a drive.`, {
      hint: "Turnal would copy everything in it. Run `turnal init` inside one project.",
    });
  }
  return readIdentity(layoutOf(root, user)) !== undefined;
}

/** Creates the store in `folder`, or opens the one that is there. */
export function createWorkspace(folder: string, user: UserFolders = userFolders()): Workspace {
  const root = realpathSync.native(folder);
  requireUsableRoot(root, user);
  const layout = layoutOf(root, user);
  let identity = readIdentity(layout);
  if (!identity) {
    mkdirSync(layout.log, { recursive: true, mode: 0o700 });
    // Logs that outlived their identity file are adopted.
    const [worktree] = readdirSync(layout.log).filter((name) => /^wt_[0-9a-f]{32}$/.test(name));
    identity = { ...newIdentity(), ...(worktree && { worktree_id: worktree }) };
    // What waits here was meant for an earlier store at the same path.
    for (const name of ["inbox", "failures"]) rmSync(join(layout.runtime, name), { recursive: true, force: true });
    writeIdentity(layout, identity);
  }
  const workspace = { root, layout, identity, user };
  restoreStoreFiles(workspace);
  registerProject(workspace, { again: true });
  return workspace;
}

/** Puts back what `git clean -fdx` removes from a store. Returns whether anything was missing. */
export function restoreStoreFiles({ layout }: Workspace): boolean {
  const ignoreFile = join(layout.store, ".gitignore");
  if (existsSync(ignoreFile)) return false;
  if (!existsSync(layout.config)) writeFileAtomic(layout.config, readTextFile(layout.savedConfig) ?? STARTER_CONFIG);
  // Git does not clean a folder that looks like a repository of its own.
  for (const folder of [layout.log, layout.git]) writeFileAtomic(join(folder, ".git"), "gitdir: ../git\n");
  writeFileAtomic(ignoreFile, "*\n");
  return true;
}

export function setInstalledAgents(workspace: Workspace, agents: string[]): void {
  if (agents.join() === workspace.identity.agents.join()) return;
  workspace.identity = { ...workspace.identity, agents };
  writeIdentity(workspace.layout, workspace.identity);
}
