import { hash } from "node:crypto";
import { join } from "node:path";
import {
  type BytePath,
  copyObjects,
  type ForeignTree,
  missingObjects,
  readIgnoreFiles,
  readObjects,
  toBytePath,
} from "@turnal/checkpoint-store";
import { AppError, readTextFile } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";

/** The original's checkpoints, whose trees are copied as they are. */
export class OldCheckpoints {
  readonly #store: string;
  readonly #denyGlobs: string[];
  readonly #commits = new Map<string, { tree: string; modesHash: string | undefined }>();
  #ignoreFiles = new Map<string, Map<BytePath, string>>();

  constructor(store: string, denyGlobs: string[]) {
    this.#store = store;
    this.#denyGlobs = denyGlobs;
  }

  /** Brings the commits' trees into the new store, checking each object. */
  async copyInto(workspace: Workspace, commits: string[]): Promise<void> {
    const git = join(this.#store, "git");
    const [missing] = await missingObjects(workspace, git, commits);
    if (missing) throw damaged(`checkpoint ${missing} is missing`);
    const objects = await readObjects({ ...workspace, layout: { ...workspace.layout, git } }, commits);
    const wanted = new Map<string, BytePath[]>();
    commits.forEach((commit, at) => {
      const text = String(objects[at]);
      const tree = text.match(/^tree (\w+)/)?.[1] ?? "";
      this.#commits.set(commit, { tree, modesHash: text.match(/^turnal-mode-manifest: (\w+)$/m)?.[1] });
      // The list of permissions names every file, which spares listing each tree.
      const nested = wanted.has(tree)
        ? []
        : [...this.#modesOf(commit).keys()].filter((path) => path.endsWith("/.gitignore"));
      if (!wanted.has(tree)) wanted.set(tree, [".gitignore", ...nested]);
    });
    await copyObjects(workspace, {
      from: git,
      ids: [...wanted.keys()],
      packFolder: join(workspace.layout.git, "objects", "pack"),
    });
    this.#ignoreFiles = await readIgnoreFiles(workspace, wanted);
  }

  treeOf(commit: string): ForeignTree {
    const tree = this.#commits.get(commit)?.tree as string;
    return {
      tree,
      modes: this.#modesOf(commit),
      ignoreFiles: this.#ignoreFiles.get(tree) ?? new Map(),
      denyGlobs: this.#denyGlobs,
    };
  }

  #modesOf(commit: string): Map<BytePath, number> {
    const expected = this.#commits.get(commit)?.modesHash;
    if (!expected) return new Map();
    const text = readTextFile(join(this.#store, "manifests", "modes", `${commit}.json`));
    if (text === undefined || hash("sha256", text) !== expected)
      throw damaged(`the permissions of checkpoint ${commit} are missing or changed`);
    return new Map(
      Object.entries<number>(JSON.parse(text).modes ?? {}).map(([path, mode]) => [toBytePath(path), mode]),
    );
  }
}

function damaged(problem: string): AppError {
  return new AppError("damaged-original", `The original's store is damaged: ${problem}.`, {
    hint: "Nothing was changed. To start afresh instead, move the store away and run `turnal init`.",
  });
}
