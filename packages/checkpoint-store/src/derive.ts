import { runGit } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { ancestorsOf, type BytePath } from "./byte-path.js";
import { wasLeftOut } from "./coverage.js";
import { encodeManifest, expandManifest, type Manifest, type Note, usualPermissions } from "./manifest.js";
import { writeCommit, writeManifestCommit } from "./objects/commits.js";
import { ObjectStore } from "./objects/object-store.js";
import type { CheckpointState, StoredFile } from "./read/checkpoint-state.js";
import { readObjects } from "./read/object-stream.js";
import { storeGitOptions } from "./repository.js";

export interface DerivedCheckpoint extends CheckpointState {
  manifestCommit: string;
  /** No ref leads to it yet. */
  commit: string;
}

type Edits = Map<BytePath, StoredFile | undefined>;
/** A tree's rows, by name; a folder's name has a closing slash, as Git sorts it. */
type Rows = Map<BytePath, { mode: string; id: string }>;

export async function storeBlob({ layout }: Workspace, bytes: Uint8Array): Promise<string> {
  const objects = new ObjectStore(layout.git);
  const id = objects.write("blob", bytes);
  await objects.flush();
  return id;
}

/** A state that was never on disk: `base` with some files replaced, added or (`undefined`) removed. */
export async function deriveCheckpoint(
  workspace: Workspace,
  base: CheckpointState,
  edits: Edits,
): Promise<DerivedCheckpoint> {
  const objects = new ObjectStore(workspace.layout.git);
  const trees = await readTrees(workspace, base.tree, new Set(["", ...[...edits.keys()].flatMap(ancestorsOf)]));
  const place = (path: BytePath, suffix: string, row: { mode: string; id: string } | undefined): void => {
    const rows = trees.get(ancestorsOf(path).at(-1) ?? "") as Rows;
    const name = path.slice(path.lastIndexOf("/") + 1) + suffix;
    if (row) rows.set(name, row);
    else rows.delete(name);
  };
  for (const [path, file] of edits) {
    place(
      path,
      "",
      file && { mode: file.isLink ? "120000" : file.permissions & 0o100 ? "100755" : "100644", id: file.blob },
    );
  }
  let tree = "";
  for (const [folder, rows] of [...trees].sort(([left], [right]) => right.length - left.length)) {
    tree = objects.write("tree", encodeTree(rows));
    if (folder) place(folder, "/", rows.size > 0 ? { mode: "40000", id: tree } : undefined);
  }
  const stored = { umask: base.manifest.umask, rules: base.manifest.rules, notes: notesAfter(base.manifest, edits) };
  const manifestCommit = writeManifestCommit(objects, encodeManifest(stored));
  const commit = writeCommit(objects, { tree, parents: [manifestCommit], message: "Merge result\n", time: new Date() });
  await objects.flush();
  return { tree, manifest: expandManifest(stored), manifestCommit, commit };
}

async function readTrees(workspace: Workspace, root: string, folders: Set<BytePath>): Promise<Map<BytePath, Rows>> {
  const { stdout } = await runGit(["ls-tree", "-r", "-d", "-z", root], storeGitOptions(workspace));
  const ids = new Map([["", root]]);
  for (const [, id = "", path = ""] of stdout.toString("latin1").matchAll(/\d+ tree (\w+)\t([^\0]*)\0/g)) {
    if (folders.has(path)) ids.set(path, id);
  }
  const contents = (await readObjects(workspace, [...ids.values()])).values();
  const trees = new Map([...folders].map((folder): [BytePath, Rows] => [folder, new Map()]));
  for (const folder of ids.keys()) {
    const text = (contents.next().value as Buffer).toString("latin1");
    for (const [, mode = "", name, id = ""] of text.matchAll(/(\d+) ([^\0]*)\0(.{20})/gs)) {
      trees
        .get(folder)
        ?.set(`${name}${mode === "40000" ? "/" : ""}`, { mode, id: Buffer.from(id, "latin1").toString("hex") });
    }
  }
  return trees;
}

function encodeTree(rows: Rows): Buffer {
  const sorted = [...rows].sort(([left], [right]) => (left < right ? -1 : 1));
  return Buffer.concat(
    sorted.flatMap(([name, { mode, id }]) => [
      Buffer.from(`${mode} ${name.replace(/\/$/, "")}\0`, "latin1"),
      Buffer.from(id, "hex"),
    ]),
  );
}

function notesAfter(manifest: Manifest, edits: Edits): Note[] {
  const modes = new Map(manifest.modes);
  const named = new Set(manifest.named);
  const emptyFolders = new Set(manifest.emptyFolders);
  for (const [path, file] of edits) {
    modes.delete(path);
    // A file that was captured despite the rules is known to be gone.
    if (!file && wasLeftOut(manifest, path)) named.add(path);
    if (!file) continue;
    for (const folder of [path, ...ancestorsOf(path)]) emptyFolders.delete(folder);
    const usual = usualPermissions(manifest.umask, (file.permissions & 0o100) !== 0);
    if (!file.isLink && file.permissions !== usual) modes.set(path, file.permissions);
  }
  return [
    ...[...modes].map((entry): Note => ["mode", ...entry]),
    ...[...manifest.folderModes].map((entry): Note => ["folder-mode", ...entry]),
    ...[...manifest.skipped].map((entry): Note => ["skipped", ...entry]),
    ...[...manifest.ignoreFiles].map((entry): Note => ["ignore-file", ...entry]),
    ...[...emptyFolders].map((path): Note => ["empty-folder", path]),
    ...[...manifest.repositories].map((path): Note => ["repository", path]),
    ...[...named].map((path): Note => ["named", path]),
  ];
}
