import { runGit } from "@turnal/platform";
import { isRepositoryContent } from "@turritopsis/stage-scan";
import { isCitable } from "@turritopsis/stage-store";

// A repository's settings can name programs for these.
const PLAIN_DIFF = ["diff", "--no-ext-diff", "--no-textconv", "--no-color", "--no-renames", "--relative"];

/** What changed in a project since a day: committed, staged, unstaged and untracked. Outside Git, nothing. */
export class GitChanges {
  readonly #root: string;
  readonly #since = new Map<string | undefined, Promise<{ base: string | undefined; paths: string[] }>>();

  constructor(root: string) {
    this.#root = root;
  }

  /** With no date, the last commit and what is uncommitted. */
  async pathsSince(date: string | undefined): Promise<string[]> {
    return (await this.#changes(date)).paths;
  }

  /** The stretches of a file that changed, with a few lines around each. None for a new file. */
  async linesSince(date: string | undefined, path: string): Promise<[first: number, count: number][]> {
    const { base } = await this.#changes(date);
    const diff = base ? await this.#git(...PLAIN_DIFF, "-U8", base, "--", `:(literal)${path}`) : "";
    return [...diff.matchAll(/^@@ -[1-9]\S* \+(\d+),(\d+)/gm)].map(([, first, count]) => [
      Number(first),
      Number(count),
    ]);
  }

  async head(): Promise<string | undefined> {
    return (await this.#git("rev-parse", "--verify", "--quiet", "HEAD")).trim() || undefined;
  }

  #changes(date: string | undefined): Promise<{ base: string | undefined; paths: string[] }> {
    const changes = this.#since.get(date) ?? this.#findChanges(date);
    this.#since.set(date, changes);
    return changes;
  }

  async #findChanges(date: string | undefined): Promise<{ base: string | undefined; paths: string[] }> {
    if (!(await isRepositoryContent(this.#root))) return { base: undefined, paths: [] };
    // Along first parents, so that older commits count from the day on which they were merged.
    const before = await this.#git(
      "rev-list",
      "-1",
      "--first-parent",
      date ? `--before=${date}T00:00:00Z` : "--skip=1",
      "HEAD",
    );
    const base = before.trim() || (await this.#git("hash-object", "-t", "tree", "--stdin")).trim();
    const lists = [
      await this.#git(...PLAIN_DIFF, "--name-only", "-z", base),
      await this.#git("ls-files", "-z", "--others", "--exclude-standard"),
    ];
    return { base, paths: lists.join("").split("\0").filter(isCitable).sort() };
  }

  async #git(...args: string[]): Promise<string> {
    return (await runGit(args, { cwd: this.#root, okCodes: [0, 1, 128] })).stdout.toString();
  }
}
