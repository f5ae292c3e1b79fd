import { type Note, usualPermissions } from "../manifest.js";
import { objectHash } from "../objects/object-id.js";
import type { ObjectStore } from "../objects/object-store.js";
import { isLink } from "./read-files.js";
import type { Folder } from "./tree.js";

/** Writes a Git tree for each folder that changed, and gathers its notes. */
export function writeTrees(folder: Folder, objects: ObjectStore, umask: number): void {
  if (!folder.changed) return;
  const rows: [sortKey: string, label: string, id: string][] = [];
  for (const [name, node] of folder.entries) {
    if (node.kind === "folder") {
      writeTrees(node, objects, umask);
      // Git sorts a folder as if its name ended in a slash.
      if (node.id) rows.push([`${name}/`, `40000 ${name}\0`, node.id]);
    } else if (node.kind === "file") {
      const gitMode = isLink(node.mode) ? "120000" : node.mode & 0o100 ? "100755" : "100644";
      rows.push([name, `${gitMode} ${name}\0`, node.id]);
    }
  }
  rows.sort((left, right) => (left[0] < right[0] ? -1 : 1));
  const tree = Buffer.allocUnsafe(rows.reduce((size, row) => size + row[1].length + 20, 0));
  let at = 0;
  for (const [, label, id] of rows) {
    at += tree.write(label, at, "latin1");
    at += tree.write(id, at, "hex");
  }
  if (rows.length === 0 && folder.parent) folder.id = "";
  else if (objectHash("tree", tree.length).update(tree).digest("hex") !== folder.id) {
    folder.id = objects.write("tree", tree);
  }
  folder.notes = notesOf(folder, umask);
  folder.changed = false;
}

/** Takes the notes of subfolders as they stand. */
export function notesOf(folder: Folder, umask: number): Note[] {
  const notes: Note[] = [];
  const path = folder.path.slice(0, -1);
  if (folder.ignoreText) notes.push(["ignore-file", folder.path, folder.ignoreText]);
  if (folder.parent) {
    const permissions = folder.mode & 0o7777;
    if (permissions !== usualPermissions(umask, true)) notes.push(["folder-mode", path, permissions]);
    if (folder.isRepository) notes.push(["repository", path]);
    if (folder.loaded.size === 0 && !folder.cachedFiles && !folder.hasIgnored && !folder.isIgnored)
      notes.push(["empty-folder", path]);
  }
  for (const [name, node] of folder.loaded) {
    if (node.kind === "folder") for (const note of node.notes) notes.push(note);
    else if (node.kind === "skipped") notes.push(["skipped", folder.path + name, node.reason]);
    else if (!hasUsualMode(node.mode, umask)) notes.push(["mode", folder.path + name, node.mode & 0o7777]);
  }
  return notes;
}

export function hasUsualMode(mode: number, umask: number): boolean {
  return (mode & 0o7777) === usualPermissions(umask, (mode & 0o100) !== 0) || isLink(mode);
}
