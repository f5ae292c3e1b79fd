import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export type FileMap = Record<string, string | Uint8Array>;

/** A new folder holding `files`. It is removed when the test file ends. */
export function scratchDir(files: FileMap = {}): string {
  const root = mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), "dir-"));
  writeFiles(root, files);
  return root;
}

export function writeFiles(root: string, files: FileMap): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** Every file and link under `root` with its permissions and bytes, read without the product's help. */
export function readTree(root: string, skip: string[] = [".git", ".turnal", ".claude"]): Record<string, string> {
  const tree: Record<string, string> = {};
  const onDisk = (path: string): Buffer => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
  const visit = (folder: string): void => {
    for (const name of readdirSync(onDisk(folder), "latin1")) {
      if (skip.includes(name)) continue;
      const path = folder + name;
      const stats = lstatSync(onDisk(path));
      if (stats.isDirectory()) visit(`${path}/`);
      else if (stats.isSymbolicLink()) tree[path] = `link ${readlinkSync(onDisk(path), "latin1")}`;
      else if (stats.isFile())
        tree[path] = `${(stats.mode & 0o7777).toString(8)} ${readFileSync(onDisk(path), "latin1")}`;
      else tree[path] = "special";
    }
  };
  visit("");
  return tree;
}
