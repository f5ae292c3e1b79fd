import { join } from "node:path";
import type { UserFolders } from "./user-folders.js";

export const STORE_FOLDER = ".turnal";

/** Where everything of one workspace lives. docs/store-format.md describes each file. */
export interface Layout {
  store: string;
  /** This folder's own `.turnal`. It is the store, except in a worktree that shares another's. */
  local: string;
  config: string;
  log: string;
  identity: string;
  /** Guards this worktree's logs and refs. */
  lock: string;
  /** The last `config.toml` that parsed. */
  savedConfig: string;
  git: string;
  index: string;
  statCache: string;
  tmp: string;
  rollbackJournal: string;
  /** This workspace's corner of the user's state folder. */
  runtime: string;
  /** An empty Git directory that stands in for the store's own, whose settings an agent could change. */
  trustedGit: string;
}

export function layoutOf(root: string, user: UserFolders, shared?: { store: string; worktreeId?: string }): Layout {
  const local = join(root, STORE_FOLDER);
  const store = shared?.store ?? local;
  // What must survive `git clean -fdx` lies in log/ or git/.
  const log = join(store, "log");
  return {
    store,
    local,
    config: join(store, "config.toml"),
    log,
    identity: join(log, "store.json"),
    lock: join(log, `${shared?.worktreeId ?? "store"}.lock`),
    savedConfig: join(log, "config.saved.toml"),
    git: join(store, "git"),
    index: join(store, "index", "history.sqlite"),
    statCache: join(local, "index", "stat-cache"),
    tmp: join(store, "tmp"),
    rollbackJournal: join(local, "tmp", "rollback-journal.json"),
    // The root's path is mirrored and not hashed, because the launcher must find it without starting a program.
    runtime: join(user.state, "run", root.replace(/^([a-z]):/i, "$1"), STORE_FOLDER),
    trustedGit: join(user.state, "empty.git"),
  };
}
