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

/** A record is the message of a commit with no date, so equal records are one object. Its tree keeps blobs alive. */
export function writeRecordCommit(objects: ObjectStore, message: string, blobs: string[] = []): string {
  const rows = [...new Set(blobs)].sort().flatMap((id) => [Buffer.from(`100644 ${id}\0`), Buffer.from(id, "hex")]);
  const tree = objects.write("tree", Buffer.concat(rows));
  return writeCommit(objects, { tree, parents: [], message, time: new Date(0) });
}

export function writeManifestCommit(objects: ObjectStore, encoded: string): string {
  return writeRecordCommit(objects, `Manifest\n\n${encoded}`);
}
