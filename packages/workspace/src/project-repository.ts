import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { readSmallFile } from "@turnal/platform";

/** The user's own Git repository around a workspace. */
export interface ProjectRepository {
  top: string;
  /** From `top` to the workspace root: empty, or ending in a slash. */
  prefix: string;
  gitFolder: string;
  /** Differs from `gitFolder` in a linked worktree. */
  commonFolder: string;
}

/** Follows gitrepository-layout(5) by hand, because every snapshot asks and none should start Git for it. */
export function findProjectRepository(root: string): ProjectRepository | undefined {
  for (let top = root; ; top = dirname(top)) {
    const dotGit = join(top, ".git");
    const gitFolder = followPointer(top, readSmallFile(dotGit)?.replace(/^gitdir: /, "")) ?? dotGit;
    if (existsSync(join(gitFolder, "HEAD"))) {
      const prefix = top === root ? "" : `${relative(top, root).replaceAll(sep, "/")}/`;
      const commonFolder = followPointer(gitFolder, readSmallFile(join(gitFolder, "commondir"))) ?? gitFolder;
      return { top, prefix, gitFolder, commonFolder };
    }
    if (top === dirname(top)) return undefined;
  }
}

export function followPointer(base: string, bytes: string | undefined): string | undefined {
  return bytes === undefined ? undefined : resolve(base, Buffer.from(bytes, "latin1").toString().trimEnd());
}
