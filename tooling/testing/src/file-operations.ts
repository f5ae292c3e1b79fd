import * as fs from "node:fs";
import fc from "fast-check";

/** Few names, so that operations collide: files turn into folders, links and back. One character is one byte. */
const NAMES = ["a", "b", "a.b", "-rf", " x", "[id]", "caf\xe9", "\xe6\x8a\xa5.txt", "new\nline"];

export interface FileOperation {
  kind: "write" | "append" | "remove" | "move" | "link" | "chmod" | "mkdir" | "hardlink";
  path: string;
  other: string;
  content: string;
  mode: number;
}

/** Random changes to a tree. Half of the paths end in one of `extraNames`, if any are given. */
export function fileOperations(
  contents: string[] = ["", "one\n", "two\r\n", "\0\xff"],
  extraNames: string[] = [],
): fc.Arbitrary<FileOperation> {
  const last =
    extraNames.length > 0
      ? fc.oneof(fc.constantFrom(...NAMES), fc.constantFrom(...extraNames))
      : fc.constantFrom(...NAMES);
  const folders = fc.array(fc.constantFrom(...NAMES.slice(0, 2), NAMES[6] as string), { maxLength: 2 });
  const path = fc.tuple(folders, last).map(([above, name]) => [...above, name].join("/"));
  return fc.record({
    kind: fc.constantFrom("write", "write", "write", "append", "remove", "move", "link", "chmod", "mkdir", "hardlink"),
    path,
    other: path,
    content: fc.constantFrom(...contents),
    mode: fc.constantFrom(0o644, 0o755, 0o600, 0o700, 0o664),
  });
}

/** Carries out the operation, clearing whatever is in its way. It never follows a link. */
export function applyOperation(root: string, { kind, path, other, content, mode }: FileOperation): void {
  const at = (name: string): Buffer => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, "latin1")]);
  const parents = (name: string): string[] => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
  const look = (name: string): fs.Stats | undefined =>
    parents(name).every((folder) => fs.lstatSync(at(folder), { throwIfNoEntry: false })?.isDirectory())
      ? fs.lstatSync(at(name), { throwIfNoEntry: false })
      : undefined;
  const remove = (name: string): void => {
    const stats = look(name);
    if (stats?.isDirectory()) {
      for (const child of fs.readdirSync(at(name), "latin1")) remove(`${name}/${child}`);
      fs.rmdirSync(at(name));
    } else if (stats) fs.unlinkSync(at(name));
  };
  const makeFolders = (folders: string[]): void => {
    for (const folder of folders.filter((name) => !look(name)?.isDirectory())) {
      remove(folder);
      fs.mkdirSync(at(folder));
    }
  };
  const clear = (name: string): Buffer => {
    makeFolders(parents(name));
    remove(name);
    return at(name);
  };
  const stats = look(path);
  const unrelated = !`${other}/`.startsWith(`${path}/`) && !`${path}/`.startsWith(`${other}/`);

  if (kind === "write" || kind === "append") {
    fs.writeFileSync(stats?.isFile() ? at(path) : clear(path), content, {
      encoding: "latin1",
      flag: kind === "write" ? "w" : "a",
    });
  } else if (kind === "remove") remove(path);
  else if (kind === "link") fs.symlinkSync(Buffer.from(other, "latin1"), clear(path));
  else if (kind === "mkdir") makeFolders([...parents(path), path]);
  else if (kind === "move" && stats && unrelated) fs.renameSync(at(path), clear(other));
  else if (kind === "hardlink" && stats?.isFile() && unrelated) fs.linkSync(at(path), clear(other));
  else if (kind === "chmod" && stats && !stats.isSymbolicLink())
    fs.chmodSync(at(path), stats.isFile() ? mode : mode | 0o700);
}
