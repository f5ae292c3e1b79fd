import { runGit, streamGit } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import type { BytePath } from "../byte-path.js";
import { wasLeftOut } from "../coverage.js";
import { checkedId } from "../objects/object-id.js";
import { storeGitOptions } from "../repository.js";
import { readCheckpoints } from "./checkpoint-state.js";
import type { DiffRange } from "./diff.js";

export interface StepChange {
  path: BytePath;
  oldPath: BytePath | undefined;
  oldBlob: string | undefined;
  newBlob: string | undefined;
  /** The start of the lines that it adds. Empty for a binary or very large file. */
  added: string;
  /** The side that lacks the file could not have captured it. */
  uncaptured: boolean;
}

const MAX_ADDED_PER_FILE = 32_000;
const MAX_ADDED_PER_STEP = 256_000;
const ARGS = [
  ...["-c", "core.bigFileThreshold=1m", "-c", "core.deltaBaseCacheLimit=16m", "-c", "core.packedGitLimit=32m"],
  ...["-c", "core.packedGitWindowSize=1m", "diff-tree", "--stdin", "--always", "-r", "--find-renames", "--raw"],
  ...["--patch", "--unified=0", "--full-index", "--irreversible-delete", "--no-ext-diff", "--no-textconv"],
];
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** What changed in each pair of commits, with the added lines, through one Git process. */
export async function changesOfSteps(
  workspace: Workspace,
  steps: DiffRange<string>[],
  onStep?: () => void,
): Promise<StepChange[][]> {
  if (steps.length === 0) return [];
  const input = steps.map(({ from, to }) => `${checkedId(to)} ${checkedId(from)}\n`).join("");
  const options = storeGitOptions(workspace);
  const parser = new StepParser(onStep);
  let rest = "";
  for await (const chunk of streamGit(ARGS, { ...options, env: { ...options.env, GIT_FLUSH: "0" }, input })) {
    const lines = (rest + chunk.toString("latin1")).split("\n");
    rest = lines.pop() as string;
    for (const line of lines) parser.read(line);
  }
  if (parser.steps.length !== steps.length) throw new Error("A checkpoint is missing from the store.");

  const lacking = new Map<string, StepChange[]>();
  parser.steps.forEach((changes, at) => {
    for (const change of changes.filter(({ oldBlob, newBlob }) => !oldBlob || !newBlob)) {
      const commit = steps[at]?.[change.oldBlob ? "to" : "from"] as string;
      if (!lacking.get(commit)?.push(change)) lacking.set(commit, [change]);
    }
  });
  const states = await readCheckpoints(workspace, [...lacking.keys()]);
  const groups = [...lacking.values()];
  states.forEach(({ manifest }, at) => {
    for (const change of groups[at] ?? []) change.uncaptured = wasLeftOut(manifest, change.path);
  });
  return parser.steps;
}

/** The tree of each commit, or `undefined` where the store lacks the commit or its tree. */
export async function treesOf(workspace: Workspace, commits: string[]): Promise<(string | undefined)[]> {
  const input = commits.map((commit) => `${checkedId(commit)}^{tree}\n`).join("");
  const { stdout } = await runGit(["cat-file", "--batch-check=%(objectname)", "--buffer"], {
    ...storeGitOptions(workspace),
    input,
  });
  return stdout
    .toString("latin1")
    .split("\n", commits.length)
    .map((line) => (line.length === 40 ? line : undefined));
}

/** For each pair Git prints the commit's id, a raw record for each file, and then the patches. */
class StepParser {
  readonly steps: StepChange[][] = [];
  readonly #onStep: (() => void) | undefined;
  readonly #byBlobs = new Map<string, StepChange[]>();
  #patched: StepChange | undefined;
  #inHunk = false;
  #budget = 0;

  constructor(onStep: (() => void) | undefined) {
    this.#onStep = onStep;
  }

  read(line: string): void {
    if (line[0] === "+") {
      const change = this.#patched;
      if (!change || !this.#inHunk || this.#budget <= 0 || change.added.length >= MAX_ADDED_PER_FILE) return;
      // Decoding also makes a copy, which lets go of the chunk that the line came in.
      const text = Buffer.from(line.slice(1, MAX_ADDED_PER_FILE), "latin1").toString();
      change.added += `${text}\n`;
      this.#budget -= text.length;
    } else if (line[0] === "@") this.#inHunk = true;
    else if (line[0] === ":") this.#readRecord(Buffer.from(line, "latin1").toString("latin1"));
    else if (line.startsWith("index "))
      [this.#patched, this.#inHunk] = [this.#byBlobs.get(line.slice(6, 88))?.shift(), false];
    else if (line.length === 40 && /^[0-9a-f]+$/.test(line)) {
      this.steps.push([]);
      this.#byBlobs.clear();
      this.#budget = MAX_ADDED_PER_STEP;
      this.#onStep?.();
    }
  }

  #readRecord(line: string): void {
    const [head = "", ...names] = line.split("\t");
    const [, , oldId = "", newId = ""] = head.split(" ");
    const [path = "", oldPath] = names.map(unquoted).reverse();
    const blob = (id: string): string | undefined => (/[^0]/.test(id) ? id : undefined);
    const change = { path, oldPath, oldBlob: blob(oldId), newBlob: blob(newId), added: "", uncaptured: false };
    this.steps.at(-1)?.push(change);
    if (!this.#byBlobs.get(`${oldId}..${newId}`)?.push(change)) this.#byBlobs.set(`${oldId}..${newId}`, [change]);
  }
}

/** Git writes an unusual name as a C string. */
function unquoted(name: string): BytePath {
  if (name[0] !== '"') return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}
