import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type GitOptions, runGit, writeFileAtomic } from "@turnal/platform";
import { type BatchFiles, Refusal } from "../wire/batch.js";
import { MAX_BATCH_BUNDLES, MAX_FILE_BYTES } from "../wire/format.js";

const CONFIG = "[core]\n\trepositoryformatversion = 0\n\tbare = true\n\tfsync = all\n[gc]\n\tautoDetach = false\n";
const COMMITS_AT_ONCE = 200;
const BYTES_AT_ONCE = 8 << 20;
/** Far more than a tree of the most bundles, or a commit of ours, takes. */
const MAX_TREE_BYTES = (MAX_BATCH_BUNDLES + 2) * 100;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a zero byte ends each name in a tree
const TREE_ENTRY = /100644 ([\w.]{1,60})\x00(.{20})/gsy;

interface GitObject {
  id: string;
  size: number;
}

/** The bare repository that holds what was published and pulled. It lies in the user's state folder, out of an agent's reach. */
export class Mirror {
  readonly folder: string;
  readonly #options: GitOptions;

  constructor(folder: string) {
    this.folder = folder;
    this.#options = { cwd: folder, env: { GIT_DIR: folder, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" } };
    if (existsSync(join(folder, "HEAD"))) return;
    for (const name of ["refs", "objects/pack"]) mkdirSync(join(folder, name), { recursive: true, mode: 0o700 });
    writeFileAtomic(join(folder, "config"), CONFIG);
    writeFileAtomic(join(folder, "HEAD"), "ref: refs/heads/main\n");
  }

  /** Each ref's tip, by its name after the prefix. */
  async refs(prefix: string): Promise<Map<string, string>> {
    const lines = await this.#lines(["for-each-ref", "--format=%(objectname) %(refname)", prefix]);
    return new Map(lines.map((line) => [line.slice(41 + prefix.length), line.slice(0, 40)]));
  }

  /** Deletes the refs that are given no commit. */
  async setRefs(updates: [ref: string, commit?: string][]): Promise<void> {
    const input = updates.map(([ref, commit]) => (commit ? `update ${ref} ${commit}\n` : `delete ${ref}\n`)).join("");
    if (input) await this.#run(["update-ref", "--stdin"], input);
  }

  /** False also if either commit is unknown here. */
  async isAncestor(older: string, newer: string): Promise<boolean> {
    const args = ["merge-base", "--is-ancestor", older, newer];
    return (await runGit(args, { ...this.#options, okCodes: [0, 1, 128] })).exitCode === 0;
  }

  /** Makes a commit of exactly these files. It names no person, and no time zone. */
  async commit(ref: string, parent: string | undefined, message: string, files: BatchFiles): Promise<string> {
    const data = (bytes: Buffer): Buffer[] => [Buffer.from(`data ${bytes.length}\n`), bytes, Buffer.from("\n")];
    const input = Buffer.concat([
      Buffer.from(`commit ${ref}\nmark :1\ncommitter Turnal <> ${Math.floor(Date.now() / 1000)} +0000\n`),
      ...data(Buffer.from(`${message}\n`)),
      Buffer.from(parent ? `from ${parent}\ndeleteall\n` : ""),
      ...[...files].flatMap(([name, bytes]) => [Buffer.from(`M 100644 inline ${name}\n`), ...data(bytes)]),
      Buffer.from("\nget-mark :1\ndone\n"),
    ]);
    return String(await this.#run(["fast-import", "--quiet", "--force", "--done", "--depth=0"], input)).trim();
  }

  /** The commits after `base` up to `tip`, oldest first. Refuses anything but one line of commits that continues `base`. */
  async commitsAfter(base: string | undefined, tip: string): Promise<string[]> {
    const lines = await this.#lines(["rev-list", "--reverse", "--parents", tip, ...(base ? [`^${base}`] : [])]);
    const commits = lines.map((line) => line.slice(0, 40));
    if (base && commits.length === 0 && (await this.isAncestor(tip, base))) {
      throw new Refusal("rewound", "its ref was moved back to an earlier commit");
    }
    const isLine = lines.every((line, at) => line.slice(41) === (commits[at - 1] ?? base ?? ""));
    if (isLine && commits.at(-1) === tip) return commits;
    throw base
      ? new Refusal("replaced", "its ref no longer continues what was accepted before")
      : new Refusal("malformed", "its ref is not one line of commits");
  }

  /** Each commit's files. Sizes are checked before any content is read, and a few Git processes serve many commits. */
  async *filesOf(commits: string[]): AsyncGenerator<BatchFiles> {
    for (let from = 0; from < commits.length; from += COMMITS_AT_ONCE) {
      const trees = await this.#sized(
        commits.slice(from, from + COMMITS_AT_ONCE).map((id) => `${id}^{tree}`),
        MAX_TREE_BYTES,
      );
      const listings = (await this.#read(trees)).map(parseTree);
      const blobs = await this.#sized(
        listings.flatMap((entries) => entries.map(({ id }) => id)),
        MAX_FILE_BYTES,
      );
      const contents = this.#readEach(blobs);
      for (const entries of listings) {
        const files: BatchFiles = new Map();
        for (const { name } of entries) files.set(name, (await contents.next()).value as Buffer);
        if (files.size < entries.length) throw new Refusal("malformed", "a commit names one file twice");
        yield files;
      }
    }
  }

  /** Packs loose objects once there are many. */
  async tidy(): Promise<void> {
    await runGit(["gc", "--auto", "--quiet"], { ...this.#options, okCodes: [0, 1, 128] });
  }

  async #sized(names: string[], maxBytes: number): Promise<GitObject[]> {
    if (names.length === 0) return [];
    const lines = await this.#lines(
      ["cat-file", "--buffer", "--batch-check=%(objectsize) %(objectname)"],
      `${names.join("\n")}\n`,
    );
    return lines.map((line) => {
      const [size, id = ""] = line.split(" ");
      if (Number(size) <= maxBytes) return { id, size: Number(size) };
      throw new Refusal("oversized", `a commit holds a file over ${MAX_FILE_BYTES >> 10} KiB, or too many files`);
    });
  }

  async *#readEach(objects: GitObject[]): AsyncGenerator<Buffer> {
    for (let from = 0; from < objects.length; ) {
      let to = from;
      for (let bytes = 0; to < objects.length && bytes < BYTES_AT_ONCE; to++) bytes += objects[to]?.size ?? 0;
      yield* await this.#read(objects.slice(from, to));
      from = to;
    }
  }

  async #read(objects: GitObject[]): Promise<Buffer[]> {
    const output = await this.#run(["cat-file", "--buffer", "--batch"], objects.map(({ id }) => `${id}\n`).join(""));
    let end = -1;
    return objects.map(({ size }) => {
      const start = output.indexOf(10, end + 1) + 1;
      end = start + size;
      return output.subarray(start, end);
    });
  }

  async #lines(args: string[], input?: string): Promise<string[]> {
    return String(await this.#run(args, input))
      .split("\n")
      .slice(0, -1);
  }

  async #run(args: string[], input?: string | Uint8Array): Promise<Buffer> {
    return (await runGit(args, { ...this.#options, input })).stdout;
  }
}

function parseTree(tree: Buffer): { name: string; id: string }[] {
  const entries = [...tree.toString("latin1").matchAll(TREE_ENTRY)];
  if (entries.length > MAX_BATCH_BUNDLES + 2) throw new Refusal("oversized", "a commit holds too many files");
  if (entries.reduce((length, [whole]) => length + whole.length, 0) !== tree.length) {
    throw new Refusal("malformed", "a commit holds something other than plain files");
  }
  return entries.map(([, name = "", id = ""]) => ({ name, id: Buffer.from(id, "latin1").toString("hex") }));
}
