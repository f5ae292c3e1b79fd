import type { ObjectStore } from "./object-store.js";

export interface CommitFields {
  tree: string;
  parents: string[];
  message: string;
  time: Date;
}

export function writeCommit(objects: ObjectStore, { tree, parents, message, time }: CommitFields): string {
  const person = `Turnal <turnal@localhost> ${Math.floor(time.getTime() / 1000)} +0000`;
  const headers = [`tree ${tree}`, ...parents.map((id) => `parent ${id}`), `author ${person}`, `committer ${person}`];
  return objects.write("commit", Buffer.from(`${headers.join("\n")}\n\n${message}`));
}

/** A manifest is the message of a commit with no files and no date, so equal manifests are one object. */
export function writeManifestCommit(objects: ObjectStore, encoded: string): string {
  const tree = objects.write("tree", Buffer.alloc(0));
  return writeCommit(objects, { tree, parents: [], message: `Manifest\n\n${encoded}`, time: new Date(0) });
}
