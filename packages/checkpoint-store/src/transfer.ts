// Moving checkpoints between repositories, and checking that they are whole.
import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { type GitOptions, runGit } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import type { BytePath } from "./byte-path.js";
import { encodeManifest, type Note } from "./manifest.js";
import { writeManifestCommit } from "./objects/commits.js";
import { checkedId } from "./objects/object-id.js";
import type { ObjectStore } from "./objects/object-store.js";
import { GENTLE } from "./packing.js";
import { readObjects } from "./read/object-stream.js";
import { storeGitOptions } from "./repository.js";
import { hasUsualMode } from "./scan/write-trees.js";

/** Any repository's objects are read as ours are: under an empty Git directory, so that its settings run nothing. */
function optionsFor(workspace: Workspace, gitFolder: string, ids: string[], excluded: string[] = []): GitOptions {
  const input = [...ids.map(checkedId), ...excluded.map((id) => `^${checkedId(id)}`)]
    .map((line) => `${line}\n`)
    .join("");
  return { ...storeGitOptions({ ...workspace, layout: { ...workspace.layout, git: gitFolder } }), input };
}

/** Those of the ids that a repository lacks. */
export async function missingObjects(workspace: Workspace, gitFolder: string, ids: string[]): Promise<string[]> {
  const { stdout } = await runGit(["cat-file", "--batch-check", "--buffer"], optionsFor(workspace, gitFolder, ids));
  return [...stdout.toString().matchAll(/^(\w+) missing$/gm)].map(([, id]) => id as string);
}

/** Fails unless all that the commits lead to is there. With `contents`, every object is also read and hashed. */
export async function checkObjects(
  workspace: Workspace,
  gitFolder: string,
  commits: string[],
  contents = false,
): Promise<void> {
  await runGit(["rev-list", "--objects", "--quiet", "--stdin"], optionsFor(workspace, gitFolder, commits));
  if (contents) await runGit(["fsck", "--no-dangling", "--no-progress"], optionsFor(workspace, gitFolder, []));
}

/** Writes what `ids` lead to, less what `known` do, as a pack in `packFolder`, and checks each object against its id. */
export async function copyObjects(
  workspace: Workspace,
  { from, ids, known = [], packFolder }: { from: string; ids: string[]; known?: string[]; packFolder: string },
): Promise<void> {
  mkdirSync(packFolder, { recursive: true });
  // Git prepares a pack beside the objects that it reads, unless they are only borrowed. The source stays untouched.
  const { env, ...options } = optionsFor(workspace, join(packFolder, "..", ".."), ids, known);
  const borrowing = {
    ...options,
    env: { ...env, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(from, "objects")) },
  };
  const args = ["pack-objects", "--revs", "--delta-base-offset", "--non-empty", "-q", join(packFolder, "pack")];
  const { stdout } = await runGit([...GENTLE, ...args], borrowing);
  for (const id of stdout.toString().split("\n").filter(Boolean)) {
    await runGit([...GENTLE, "index-pack", "--verify", join(packFolder, `pack-${id}.pack`)], {
      ...options,
      env,
      input: undefined,
    });
  }
}

/** Each index goes last, because Git takes it as the sign that its pack is there. */
export function movePacks(packFolder: string, { layout }: Workspace): void {
  const names = readdirSync(packFolder).sort(
    (left, right) => Number(left.endsWith(".idx")) - Number(right.endsWith(".idx")),
  );
  for (const name of names) renameSync(join(packFolder, name), join(layout.git, "objects", "pack", name));
}

export interface ForeignTree {
  tree: string;
  /** Permission bits by path; a path that is not listed has the usual ones. */
  modes: Map<BytePath, number>;
  /** The text of each `.gitignore`, by its folder with a closing slash. */
  ignoreFiles: Map<BytePath, string>;
  denyGlobs: string[];
}

/** Gives a tree that another program captured the manifest that a restore needs. */
export function adoptTree(
  objects: ObjectStore,
  { tree, modes, ignoreFiles, denyGlobs }: ForeignTree,
): { tree: string; manifestCommit: string } {
  const umask = 0o022;
  const notes = [
    ...[...ignoreFiles].map((entry): Note => ["ignore-file", ...entry]),
    ...[...modes].filter(([, mode]) => !hasUsualMode(mode, umask)).map((entry): Note => ["mode", ...entry]),
  ];
  const rules = { outer: [], denyGlobs, ignoreCase: false };
  return { tree, manifestCommit: writeManifestCommit(objects, encodeManifest({ umask, rules, notes })) };
}

/** A pack of just these objects, for another repository. */
export async function exportObjects(workspace: Workspace, ids: string[]): Promise<Buffer> {
  return (await runGit(["pack-objects", "--stdout", "-q"], optionsFor(workspace, workspace.layout.git, ids))).stdout;
}

/** For each tree, the text of those of the given ignore files that it has, by their folders. */
export async function readIgnoreFiles(
  workspace: Workspace,
  pathsByTree: Map<string, BytePath[]>,
): Promise<Map<string, Map<BytePath, string>>> {
  const wanted = [...pathsByTree].flatMap(([tree, paths]) =>
    paths.filter((path) => !path.includes("\n")).map((path) => ({ tree, path })),
  );
  const input = Buffer.from(wanted.map(({ tree, path }) => `${checkedId(tree)}:${path}\n`).join(""), "latin1");
  const { stdout } = await runGit(["cat-file", "--batch-check", "--buffer"], { ...storeGitOptions(workspace), input });
  const blobs = stdout
    .toString("latin1")
    .split("\n")
    .map((line) => line.match(/^(\w+) blob \d+$/)?.[1]);
  const ids = [...new Set(blobs)].filter((id) => id !== undefined);
  const texts = new Map((await readObjects(workspace, ids)).map((bytes, at) => [ids[at], bytes.toString("latin1")]));
  const found = new Map([...pathsByTree.keys()].map((tree) => [tree, new Map<BytePath, string>()]));
  wanted.forEach(({ tree, path }, at) => {
    const text = texts.get(blobs[at]);
    if (text) found.get(tree)?.set(path.slice(0, path.lastIndexOf("/") + 1), text);
  });
  return found;
}
