import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { AppError, readTextFile, unlessMissing, writeFileAtomic } from "@turnal/platform";
import { freshId, newIdentity, readIdentity, type StoreIdentity, writeIdentity } from "./identity.js";
import { type Layout, layoutOf, STORE_FOLDER } from "./layout.js";
import { registerProject } from "./registry.js";
import { type UserFolders, userFolders } from "./user-folders.js";
import {
  derivedWorktreeId,
  isLinkedTop,
  linkPath,
  listWorktrees,
  readLink,
  readWorktree,
  type StoreLink,
  siblingsOf,
  WORKTREE_ID,
  type Worktree,
  type WorktreeKind,
  writeLink,
  writeWorktree,
} from "./worktrees.js";

export interface Workspace {
  /** The project's folder, with links resolved. */
  root: string;
  kind: WorktreeKind;
  layout: Layout;
  /** Its `worktree_id` is this folder's own. */
  identity: StoreIdentity;
  /** The worktree that holds the store. */
  primaryId: string;
  user: UserFolders;
}

const STARTER_CONFIG = `# Turnal's settings for this project. \`turnal status\` reports any mistake in this file.
version = 1

[secrets]
# store_prompts = false
# store_tool_io = false
`;

const holdsStore = (folder: string): boolean => existsSync(join(folder, STORE_FOLDER, "log", "store.json"));

/**
 * The nearest folder at or above `start` that has a `.turnal` folder. The search does not leave a linked Git
 * worktree: there, it is the folder whose twin in another worktree has a store.
 */
export function findRoot(start: string): string | undefined {
  const passed: string[] = [];
  for (let folder = unlessMissing(() => realpathSync.native(start)) ?? start; ; folder = dirname(folder)) {
    if (unlessMissing(() => statSync(join(folder, STORE_FOLDER)))?.isDirectory()) return folder;
    passed.push(folder);
    if (isLinkedTop(folder)) return passed.find((inner) => siblingsOf(inner)?.all.some(holdsStore));
    if (folder === dirname(folder)) return undefined;
  }
}

/** Opens the workspace that holds `start`. Writes nothing. */
export function openWorkspace(start: string, user: UserFolders = userFolders()): Workspace {
  const root = findRoot(start);
  const workspace = root === undefined ? undefined : workspaceAt(root, user);
  if (workspace) return workspace;
  throw new AppError("no-workspace", `Turnal is not set up in ${root ?? `${start} or any folder above it`}.`, {
    hint: "Run `turnal init` in the project's top folder.",
  });
}

/** Opens a store by its own folder or by its project's. Writes nothing. */
export function openStore(path: string, user: UserFolders = userFolders()): Workspace {
  const real = unlessMissing(() => realpathSync.native(path)) ?? path;
  const store = existsSync(join(real, STORE_FOLDER)) ? join(real, STORE_FOLDER) : real;
  const workspace = ownStore(dirname(store), user, store);
  if (workspace) return workspace;
  throw new AppError("no-store", `There is no Turnal store at ${path}.`, {
    hint: `Name the ${STORE_FOLDER} folder of a project's main worktree.`,
  });
}

/** The workspace whose root is exactly this folder, if there is one. */
export function workspaceAt(root: string, user: UserFolders): Workspace | undefined {
  const own = ownStore(root, user);
  if (own) return own;
  const link = readLink(root);
  if (link) return followLink(root, link, user);
  const siblings = siblingsOf(root);
  const holder = siblings?.all.find(holdsStore);
  const primary = holder && ownStore(holder, user);
  if (!siblings || !primary) return undefined;
  return sharing(primary, root, { id: derivedWorktreeId(primary.primaryId, siblings.name), kind: "linked", root });
}

/** Refuses a folder that must not get a store. */
export function requireUsableRoot(root: string, user: UserFolders): void {
  const home = unlessMissing(() => realpathSync.native(user.home));
  if (root === dirname(root) || root === home) {
    throw new AppError("unsafe-root", `${root} is your home folder or the root of a drive.`, {
      hint: "Turnal would copy everything in it. Run `turnal init` inside one project.",
    });
  }
}

/** Creates the store for `folder`, or opens the one that it has. */
export function createWorkspace(folder: string, user: UserFolders = userFolders()): Workspace {
  const root = realpathSync.native(folder);
  requireUsableRoot(root, user);
  let workspace = workspaceAt(root, user);
  if (!workspace) {
    // A linked worktree is removed sooner or later, and must not take the store with it.
    const main = siblingsOf(root)?.main;
    const holder = main && main !== user.home && existsSync(main) ? main : root;
    const layout = layoutOf(holder, user);
    readIdentity(layout);
    mkdirSync(layout.log, { recursive: true, mode: 0o700 });
    // Logs that outlived their identity file are adopted.
    const [orphan] = readdirSync(layout.log).filter((name) => WORKTREE_ID.test(name) && !readWorktree(layout, name));
    // What waits here was meant for an earlier store at the same path.
    for (const name of ["inbox", "failures"]) rmSync(join(layout.runtime, name), { recursive: true, force: true });
    writeIdentity(layout, { ...newIdentity(), ...(orphan && { worktree_id: orphan }) });
    workspace = workspaceAt(root, user) as Workspace;
  }
  restoreStoreFiles(workspace);
  registerProject(workspace, { again: true });
  return workspace;
}

/** Makes a folder record into another's store. An attempt keeps its link in the folder above, out of its own sight. */
export function attachWorktree(host: Workspace, folder: string, kind: "attached" | "attempt" = "attached"): Workspace {
  const root = realpathSync.native(folder);
  requireUsableRoot(root, host.user);
  if (kind === "attached" && (holdsStore(root) || existsSync(join(root, STORE_FOLDER, "VERSION")))) {
    throw new AppError("has-store", `${root} has a store of its own.`, {
      hint: "Import its history with `turnal merge` from the other project, then run `turnal destroy` here and attach again.",
    });
  }
  const holder = kind === "attempt" ? dirname(root) : root;
  const id = worktreeIdFor(host, root);
  writeWorktree(host.layout, { id, kind, root });
  writeLink(holder, {
    store: host.layout.store,
    worktree_id: id,
    folder: kind === "attempt" ? basename(root) : undefined,
  });
  const workspace = sharing(host, holder, { id, kind, root });
  restoreStoreFiles(workspace);
  return workspace;
}

/** Puts back what `git clean -fdx` removes, and tells the store where a worktree is. Returns whether it was cleaned. */
export function restoreStoreFiles({ layout, kind, identity, root }: Workspace): boolean {
  const cleaned = !existsSync(join(layout.store, ".gitignore"));
  if (cleaned) {
    if (!existsSync(layout.config)) writeFileAtomic(layout.config, readTextFile(layout.savedConfig) ?? STARTER_CONFIG);
    // Git does not clean a folder that looks like a repository of its own.
    for (const folder of [layout.log, layout.git]) writeFileAtomic(join(folder, ".git"), "gitdir: ../git\n");
  }
  for (const ignoreFile of [layout.store, layout.local].map((folder) => join(folder, ".gitignore"))) {
    if (!existsSync(ignoreFile)) writeFileAtomic(ignoreFile, "*\n");
  }
  if (kind !== "primary") writeWorktree(layout, { id: identity.worktree_id, kind, root });
  return cleaned && kind === "primary";
}

export function worktreesOf({ layout, primaryId }: Workspace): Worktree[] {
  return listWorktrees(layout, primaryId);
}

/** Another worktree of the same store, as it was last seen. Its folder may be gone. */
export function viewOf(workspace: Workspace, worktree: Worktree): Workspace {
  const { root = workspace.layout.log, kind } = worktree;
  if (kind === "primary") return openStore(workspace.layout.store, workspace.user);
  return sharing(workspace, kind === "attempt" ? dirname(root) : root, { ...worktree, root });
}

/** Brings the store and its worktrees to agree on where each is, after any of them has moved. Gives those it changed. */
export function repairWorktrees(workspace: Workspace): string[] {
  const { layout, user } = workspace;
  const known = worktreesOf(workspace);
  const repaired: string[] = [];
  for (const { id, kind, root = "" } of known) {
    const link = kind === "attached" ? readLink(root) : undefined;
    // If the link's store still knows this worktree, we are a copy of that store, and the folder is not ours.
    if (link?.worktree_id !== id || readWorktree({ log: join(link.store, "log") }, id)) continue;
    writeLink(root, { ...link, store: layout.store });
    repaired.push(root);
  }
  for (const root of siblingsOf(workspace.root)?.all ?? []) {
    const sibling = existsSync(root) && !readLink(root) ? workspaceAt(root, user) : undefined;
    if (
      sibling?.layout.store !== layout.store ||
      known.some((worktree) => worktree.root === root && worktree.id === sibling.identity.worktree_id)
    )
      continue;
    restoreStoreFiles(sibling);
    repaired.push(root);
  }
  return repaired;
}

export function setInstalledAgents(workspace: Workspace, agents: string[]): void {
  if (agents.join() !== workspace.identity.agents.join()) updateIdentity(workspace, { agents });
}

/** Makes a copied store a store of its own, so that merges tell it from its source. */
export function rekeyStore(workspace: Workspace): void {
  updateIdentity(workspace, { store_id: freshId("store") });
}

function updateIdentity(workspace: Workspace, change: Partial<StoreIdentity>): void {
  workspace.identity = { ...workspace.identity, ...change };
  writeIdentity(workspace.layout, { ...workspace.identity, worktree_id: workspace.primaryId });
}

function ownStore(root: string, user: UserFolders, store?: string): Workspace | undefined {
  const layout = layoutOf(root, user, store === undefined ? undefined : { store });
  const identity = readIdentity(layout);
  return identity && { root, kind: "primary", layout, identity, primaryId: identity.worktree_id, user };
}

function sharing(host: Workspace, holder: string, { id, kind, root = holder }: Worktree): Workspace {
  const layout = layoutOf(holder, host.user, { store: host.layout.store, worktreeId: id });
  return { ...host, root, kind, layout, identity: { ...host.identity, worktree_id: id } };
}

/** The store must know the worktree: a link alone, which an agent or a clone can supply, opens nothing. */
function followLink(holder: string, { store, worktree_id: id, folder = "" }: StoreLink, user: UserFolders): Workspace {
  const root = join(holder, folder);
  const host = ownStore(dirname(store), user, store);
  const known = host && readWorktree(host.layout, id);
  const moved = known?.kind === "attached" && known.root !== undefined && !existsSync(linkPath(known.root));
  if (host && known && (known.root === root || moved)) return sharing(host, holder, { ...known, root });
  const problem = known ? `it is a copy of ${known.root}` : host ? "that store does not know it" : "there is no store";
  throw new AppError("broken-link", `${root} is attached to ${store}, but ${problem}.`, {
    hint: "Run `turnal worktree attach --store PATH` here.",
  });
}

/** A folder that the store has met before keeps its identity, and with it its history. */
function worktreeIdFor(host: Workspace, root: string): string {
  return worktreesOf(host).find((known) => known.root === root && known.kind !== "imported")?.id ?? freshId("wt");
}
