import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type GitOptions, readSmallFile, writeFileAtomic } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";

// Checkpoints hold whatever names the workspace has, including those that Git warns a checkout against.
const HARMLESS_HERE = [
  "hasDotgit",
  ...["Blob", "Large", "Name", "Parse", "Path", "Symlink", "Update", "Url"].map((check) => `gitmodules${check}`),
];
const CONFIG = `[core]
\trepositoryformatversion = 0
\tbare = true
[gc]
\tauto = 0
[fsck]
${HARMLESS_HERE.map((check) => `\t${check} = ignore\n`).join("")}`;

/** Creates the workspace's private repository, or what is missing of it. */
export function createRepository({ layout }: Workspace): void {
  createBareRepository(layout.git);
  createBareRepository(layout.trustedGit);
}

/**
 * How to run Git on the store's objects. The Git directory is an empty one of ours and the user's settings are off,
 * so that nothing in the workspace or the home folder can run a program or change the output.
 */
export function storeGitOptions({ layout }: Workspace): GitOptions {
  createBareRepository(layout.trustedGit);
  const env = {
    GIT_DIR: layout.trustedGit,
    GIT_OBJECT_DIRECTORY: join(layout.git, "objects"),
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    HOME: layout.trustedGit,
    XDG_CONFIG_HOME: layout.trustedGit,
  };
  return { cwd: layout.trustedGit, env };
}

const generationPath = ({ layout }: Workspace): string => join(layout.git, "turnal-generation");

/** Changes whenever garbage collection has removed objects. */
export function readGeneration(workspace: Workspace): string | undefined {
  return readSmallFile(generationPath(workspace));
}

export function advanceGeneration(workspace: Workspace): void {
  writeFileAtomic(generationPath(workspace), `${randomUUID()}\n`, { followLink: false });
}

/** Arguments that name paths and never patterns or options. The empty path is the whole tree. */
export function literalPaths(paths: string[]): string[] {
  return ["--", ...(paths.includes("") ? [] : paths.map((path) => `:(literal)${path}`))];
}

function createBareRepository(folder: string): void {
  if (["HEAD", "refs", "objects/pack"].every((name) => existsSync(join(folder, name)))) return;
  for (const name of ["refs", "objects/pack"]) mkdirSync(join(folder, name), { recursive: true, mode: 0o700 });
  writeFileAtomic(join(folder, "config"), CONFIG, { durable: false });
  writeFileAtomic(join(folder, "HEAD"), "ref: refs/heads/main\n");
}
