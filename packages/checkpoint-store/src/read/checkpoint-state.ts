import { AppError, runGit } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import type { BytePath } from "../byte-path.js";
import { decodeManifest, type Manifest, usualPermissions } from "../manifest.js";
import { checkedId } from "../objects/object-id.js";
import { literalPaths, storeGitOptions } from "../repository.js";
import { readObjects } from "./object-stream.js";

/** All that is known of the workspace at one moment. A `Snapshot` is one too. */
export interface CheckpointState {
  tree: string;
  manifest: Manifest;
}

export interface StoredFile {
  blob: string;
  isLink: boolean;
  permissions: number;
}

export interface FileDifference {
  path: BytePath;
  before: StoredFile | undefined;
  after: StoredFile | undefined;
}

export async function readCheckpoint(workspace: Workspace, commit: string): Promise<CheckpointState> {
  return (await readCheckpoints(workspace, [commit]))[0] as CheckpointState;
}

/** Two Git processes for any number of commits. Those that share a manifest share the object. */
export async function readCheckpoints(workspace: Workspace, commits: string[]): Promise<CheckpointState[]> {
  const notOurs = (commit: string | undefined): AppError =>
    new AppError("damaged-checkpoint", `${commit} is not a Turnal checkpoint.`);
  const links = (await readObjects(workspace, commits)).map((object, at) => {
    const [, tree, manifestCommit] = object.toString("latin1").match(/^tree (\w+)\n(?:parent (\w+)\n)+/) ?? [];
    if (!tree || !manifestCommit) throw notOurs(commits[at]);
    return { tree, manifestCommit };
  });
  const ids = [...new Set(links.map(({ manifestCommit }) => manifestCommit))];
  const manifests = new Map(
    (await readObjects(workspace, ids)).map((object, at) => {
      const encoded = object.toString().split("\n\nManifest\n\n")[1];
      if (!encoded) throw notOurs(ids[at]);
      return [ids[at], decodeManifest(encoded)];
    }),
  );
  return links.map(({ tree, manifestCommit }) => ({ tree, manifest: manifests.get(manifestCommit) as Manifest }));
}

/** The files of a checkpoint, or those at or beneath `paths`. */
export async function listFiles(
  workspace: Workspace,
  { tree, manifest }: CheckpointState,
  paths: string[] = [],
): Promise<Map<BytePath, StoredFile>> {
  const { stdout } = await runGit(
    ["ls-tree", "-r", "-z", checkedId(tree), ...literalPaths(paths)],
    storeGitOptions(workspace),
  );
  const files = new Map<BytePath, StoredFile>();
  for (const [, mode = "", blob = "", path = ""] of stdout
    .toString("latin1")
    .matchAll(/(\d+) blob (\w+)\t([^\0]*)\0/g)) {
    files.set(path, storedFile(manifest, path, mode, blob) as StoredFile);
  }
  return files;
}

/** Every file whose bytes, kind or permissions differ. The cost follows the change, and not the size of the tree. */
export async function compareStates(
  workspace: Workspace,
  from: CheckpointState,
  to: CheckpointState,
): Promise<FileDifference[]> {
  const args = ["diff-tree", "-r", "-z", "--no-renames", checkedId(from.tree), checkedId(to.tree)];
  const listing =
    from.tree === to.tree ? "" : (await runGit(args, storeGitOptions(workspace))).stdout.toString("latin1");
  const differences = new Map<BytePath, FileDifference>();
  for (const match of listing.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g)) {
    const [, oldMode = "", newMode = "", oldBlob = "", newBlob = "", path = ""] = match;
    const before = storedFile(from.manifest, path, oldMode, oldBlob);
    differences.set(path, { path, before, after: storedFile(to.manifest, path, newMode, newBlob) });
  }

  // Git sees only the executable bit.
  const [oldModes, newModes] = [from.manifest.modes, to.manifest.modes];
  const modeDiffers = (path: BytePath): boolean => !differences.has(path) && oldModes.get(path) !== newModes.get(path);
  if (from.manifest.umask !== to.manifest.umask || [...oldModes.keys(), ...newModes.keys()].some(modeDiffers)) {
    for (const [path, after] of await listFiles(workspace, to)) {
      if (differences.has(path) || after.isLink) continue;
      const permissions =
        oldModes.get(path) ?? usualPermissions(from.manifest.umask, (after.permissions & 0o100) !== 0);
      if (permissions !== after.permissions) differences.set(path, { path, before: { ...after, permissions }, after });
    }
  }
  return [...differences.values()];
}

function storedFile(manifest: Manifest, path: BytePath, gitMode: string, blob: string): StoredFile | undefined {
  if (gitMode === "000000") return undefined;
  if (gitMode === "120000") return { blob, isLink: true, permissions: 0o777 };
  const permissions = manifest.modes.get(path) ?? usualPermissions(manifest.umask, gitMode === "100755");
  return { blob, isLink: false, permissions };
}
