import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runGit } from "@turnal/platform";

/** Never the project's own source, whether or not an ignore file says so. */
export const FOREIGN_FOLDERS = [
  ...[".turritopsis", ".turnal", "node_modules", ".venv", "venv", "vendor", "dist"],
  ...["__pycache__", ".pytest_cache", ".mypy_cache"],
];

/** Every file that no ignore rule excludes, with those of nested repositories. Git decides, and enters no ignored folder. */
export async function listFiles(root: string): Promise<string[]> {
  const entries = (await isRepositoryContent(root)) ? await listWithGit(root) : await listOutsideGit(root);
  const files = entries.filter((path) => !path.endsWith("/"));
  for (const nested of entries.filter((path) => path.endsWith("/"))) {
    for (const path of await listFiles(join(root, nested))) files.push(nested + path);
  }
  return files;
}

/** False outside a repository, and in a folder that the repository around it ignores. */
export async function isRepositoryContent(root: string): Promise<boolean> {
  const inside = await runGit(["rev-parse", "--show-prefix"], { cwd: root, okCodes: [0, 128] });
  if (inside.exitCode !== 0 || inside.stdout.toString().trim() === "") return inside.exitCode === 0;
  return (await runGit(["check-ignore", "-q", "."], { cwd: root, okCodes: [0, 1, 128] })).exitCode === 1;
}

/** A nested repository is listed as its folder, with a final slash. */
async function listWithGit(root: string, env?: Record<string, string>): Promise<string[]> {
  const excludes = FOREIGN_FOLDERS.map((name) => `--exclude=${name}/`);
  const args = ["ls-files", "-z", "-t", "--stage", "--cached", "--deleted", "--others", "--exclude-standard"];
  const { stdout } = await runGit([...args, ...excludes], { cwd: root, env });
  const paths = new Set<string>();
  for (const entry of stdout.toString().split("\0")) {
    const path = entry.slice(entry[0] === "?" ? 2 : entry.indexOf("\t") + 1);
    // R is deleted from the working tree, and S is left out of a sparse checkout.
    if (!entry || entry[0] === "R" || (entry[0] === "S" && !existsSync(join(root, path)))) paths.delete(path);
    else if (entry[0] === "?" || !entry.startsWith("160000", 2)) paths.add(path);
    else if (existsSync(join(root, path, ".git"))) paths.add(`${path}/`);
  }
  return [...paths];
}

/** An empty repository elsewhere lets Git apply the folder's ignore files. */
async function listOutsideGit(root: string): Promise<string[]> {
  const gitDir = mkdtempSync(join(tmpdir(), "turritopsis-scan-"));
  try {
    for (const folder of ["objects", "refs"]) mkdirSync(join(gitDir, folder));
    writeFileSync(join(gitDir, "HEAD"), "ref: refs/heads/main\n");
    return await listWithGit(root, { GIT_DIR: gitDir, GIT_WORK_TREE: root });
  } finally {
    rmSync(gitDir, { recursive: true, force: true });
  }
}
