import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** The places outside any project that belong to the user. */
export interface UserFolders {
  home: string;
  /** Holds the hook launcher and each recorder's channel. Agents' sandboxes cannot write here. */
  state: string;
  /** What can be fetched or computed again. */
  cache: string;
  globalConfig: string;
  /** Git's global ignore file, where `core.excludesFile` names no other. */
  defaultGitIgnore: string;
}

/** The hook line works out `state` in the same way, in shell. */
export function userFolders(env: Record<string, string | undefined> = process.env): UserFolders {
  const home = env.HOME || homedir();
  const absolute = (path: string | undefined): string | undefined => (path && isAbsolute(path) ? path : undefined);
  const configHome = absolute(env.XDG_CONFIG_HOME);
  const platformConfigHome: Partial<Record<NodeJS.Platform, string | undefined>> = {
    darwin: join(home, "Library", "Application Support"),
    win32: env.APPDATA,
  };
  const settingsHome = configHome ?? platformConfigHome[process.platform] ?? join(home, ".config");
  const platformCacheHome: typeof platformConfigHome = {
    darwin: join(home, "Library", "Caches"),
    win32: env.LOCALAPPDATA,
  };
  return {
    home,
    cache: join(absolute(env.XDG_CACHE_HOME) ?? platformCacheHome[process.platform] ?? join(home, ".cache"), "turnal"),
    state: absolute(env.TURNAL_STATE_DIR) ?? join(absolute(env.XDG_STATE_HOME) ?? join(home, ".local/state"), "turnal"),
    globalConfig: env.TURNAL_CONFIG || join(settingsHome, "turnal", "config.toml"),
    defaultGitIgnore: join(configHome ?? join(home, ".config"), "git", "ignore"),
  };
}
