import { join } from "node:path";
import { AppError, stampOf } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import type { BytePath } from "../byte-path.js";
import { writeRecordCommit } from "../objects/commits.js";
import type { ObjectStore } from "../objects/object-store.js";
import { readObjects } from "../read/object-stream.js";
import type { ProjectGit } from "./project-git.js";
import { stampOfHead } from "./project-status.js";
import type { Surface } from "./surface.js";

const HEADING = "Git state\n\n";
const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const MAX_STAGED_BYTES = 100e6;

/** The project's HEAD, branch and index at one moment. */
export interface GitState {
  /** Null on a branch with no commit yet. */
  head: string | null;
  /** A full ref name; null on a detached HEAD. */
  branch: string | null;
  /** Where some other branches pointed; null if one did not exist. */
  others: Record<string, string | null>;
  /** How the index differed from HEAD. A mode of `000000` is a removal. */
  staged: [mode: string, id: string, path: BytePath][];
  /** The staged blobs that the store holds. The project's own copies go at its next garbage collection. */
  blobs: string[];
  /** The index held a conflict, which is not recorded. */
  unmerged: boolean;
}

/** Keeps the project's Git state in the store. It only reads the project, and starts Git only after a change. */
export class GitStateWriter {
  readonly #objects: ObjectStore;
  #last: { stamp: string; commit: string } | undefined;

  constructor(objects: ObjectStore) {
    this.#objects = objects;
  }

  /** Gives `undefined` unless the workspace is the top of a repository that Git will read. */
  async capture(git: ProjectGit, surface: Surface, { branches }: { branches: string[] }): Promise<string | undefined> {
    const { repository } = git;
    if (repository?.prefix !== "") return undefined;
    const stamp = stampOfHead(repository) + stampOf([join(repository.gitFolder, "index")]);
    const last = branches.length === 0 ? this.#last : undefined;
    if (last?.stamp === stamp && this.#objects.has(last.commit)) return last.commit;

    const line = async (...args: string[]): Promise<string | null> => (await git.ask(args))?.toString().trim() || null;
    const tipOf = (name: string): Promise<string | null> =>
      line("rev-parse", "--verify", "--quiet", `${name}^{commit}`);
    const [head, branch, ...tips] = await Promise.all([
      tipOf("HEAD"),
      line("symbolic-ref", "--quiet", "HEAD"),
      ...branches.map(tipOf),
    ]);
    const flags = ["--cached", "--raw", "-z", "--no-renames", "--ita-invisible-in-index", "--ignore-submodules=none"];
    const listing = await git.ask(["diff-index", ...flags, head ?? EMPTY_TREE]);
    if (!listing || !(head || branch)) return undefined;
    const rows = [...listing.toString("latin1").matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]*)\0/g)];
    const staged = rows.map(([, mode, id, , path]) => [mode, id, path] as GitState["staged"][number]);
    const wanted = staged.filter(([mode, , path]) => /^1[02]/.test(mode) && !surface.denies(path)).map(([, id]) => id);
    const blobs = await this.#copyBlobs(git, [...new Set(wanted)]);
    const others = Object.fromEntries(
      branches.map((name, at) => [name, tips[at] ?? null]).filter(([name]) => name !== branch),
    );
    const state: GitState = { head, branch, others, staged, blobs, unmerged: rows.some((row) => row[3] === "U") };
    const commit = writeRecordCommit(this.#objects, `${HEADING}${JSON.stringify({ version: 1, ...state })}\n`, blobs);
    if (branches.length === 0) this.#last = { stamp, commit };
    return commit;
  }

  /** Most staged blobs are in the store already, as working files. */
  async #copyBlobs(git: ProjectGit, ids: string[]): Promise<string[]> {
    const missing = ids.filter((id) => id.length === 40 && !this.#objects.has(id));
    const ask = (mode: string, wanted: string[]): Promise<Buffer | undefined> | undefined =>
      wanted.length > 0 ? git.ask(["cat-file", mode], `${wanted.join("\n")}\n`) : undefined;
    let budget = MAX_STAGED_BYTES;
    const fitting = [...String(await ask("--batch-check", missing)).matchAll(/^(\w+) blob (\d+)$/gm)].filter(
      ([, , size]) => {
        budget -= Number(size);
        return budget >= 0;
      },
    );
    const contents = await ask(
      "--batch",
      fitting.map(([, id]) => id as string),
    );
    let at = 0;
    for (const [header, , size] of contents ? fitting : []) {
      const start = at + header.length + 1;
      at = start + Number(size) + 1;
      this.#objects.write("blob", (contents as Buffer).subarray(start, at - 1));
    }
    return ids.filter((id) => id.length === 40 && this.#objects.has(id));
  }
}

export async function readGitState(workspace: Workspace, commit: string): Promise<GitState> {
  const state = JSON.parse(String((await readObjects(workspace, [commit]))[0]).split(`\n\n${HEADING}`)[1] ?? "{}");
  // These become Git's arguments, and an agent can write to the store.
  const isId = (id: unknown): boolean => id === null || /^[0-9a-f]{40,64}$/.test(String(id));
  const isBranch = (name: unknown): boolean => name === null || String(name).startsWith("refs/heads/");
  const others = Object.entries(state.others ?? {});
  const valid = isId(state.head) && isBranch(state.branch) && others.every(([name, id]) => isBranch(name) && isId(id));
  if (state.version === 1 && valid) return state;
  throw new AppError("damaged-checkpoint", `${commit} holds no Git state that this Turnal can read.`);
}
