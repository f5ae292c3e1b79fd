import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { blobId, type Files, Model, readFiles, type Worktree } from "./model.js";
import type { Outcome, Processes } from "./processes.js";
import type { Random } from "./random.js";

const STAGES = { currents: [{ id: "project", stages: [{ id: "project.notes", body: "# Notes\n" }] }] };

export const somePath = (random: Random): string =>
  `src/${random.pick(["", "a/", "a/deep/", "b/"])}${random.below(8)}${random.oneIn(10) ? ".log" : ".txt"}`;

/** A project with a linked worktree, and another project whose store is merged into it. */
export class World {
  readonly model = new Model();
  readonly folder: string;
  readonly processes: Processes;
  readonly main: Worktree;
  readonly linked: Worktree;
  readonly donor: Worktree;
  /** What happened, for whoever looks into a failure. */
  readonly trace: string[] = [];
  projectGit: Files = new Map();
  /** The kind of this round's fault. */
  fault: string | undefined;
  #serial = 0;

  constructor(folder: string, processes: Processes) {
    const worktree = (name: string): Worktree => ({ root: join(folder, name), files: new Map(), saves: [] });
    this.folder = folder;
    this.processes = processes;
    this.main = worktree("main");
    this.linked = worktree("linked");
    this.donor = worktree("donor");
  }

  async create(random: Random): Promise<void> {
    const { main, linked, donor } = this;
    for (const worktree of [main, donor]) {
      for (let count = 0; count < 20; count++) this.write(worktree, somePath(random), random);
      writeFileSync(join(worktree.root, ".gitignore"), "*.log\n");
    }
    await this.git(main.root, "init", "-q");
    await Promise.all([main, donor].map((worktree) => this.mustWork(worktree, "init", "--agent", "claude")));
    // With no reserve, it is a write in the middle of a snapshot that meets the full disk.
    if (random.oneIn(2)) writeFileSync(join(main.root, ".turnal/config.toml"), "[snapshot]\nmin_free_mb = 0\n");
    await this.git(main.root, "add", "-A");
    await this.git(main.root, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Start");
    await this.git(main.root, "worktree", "add", "-q", linked.root);
    linked.files = readFiles(linked.root);
    mkdirSync(join(main.root, ".turritopsis"));
    writeFileSync(join(main.root, ".turritopsis/stages.json"), JSON.stringify(STAGES));
    this.projectGit = readFiles(main.root, ".git");
  }

  unique(kind: string): string {
    return `${kind} number ${this.#serial++}.`;
  }

  /** Writes a new version, or leaves all as it was if the fault is in the way. */
  write(worktree: Worktree, path: string, random: Random): void {
    const content = `${this.unique("Version").repeat(random.pick([1, 1, 50, 2000]))}\n`;
    const [temporary, file] = [join(this.folder, "next"), join(worktree.root, path)];
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(temporary, content);
      renameSync(temporary, file);
    } catch {
      return;
    }
    if (worktree.hidden === path) worktree.hidden = undefined;
    worktree.files.set(path, blobId(content));
    this.model.versions.add(blobId(content));
  }

  remove(worktree: Worktree, path: string): void {
    try {
      rmSync(join(worktree.root, path));
      worktree.files.delete(path);
      if (worktree.hidden === path) worktree.hidden = undefined;
    } catch {
      // It is not there, or its folder is closed.
    }
  }

  async turnal({ root }: Worktree, ...args: string[]): Promise<Outcome> {
    const outcome = await this.processes.run(root, [process.execPath, TURNAL_CLI, ...args]);
    const said = (outcome.stdout + outcome.stderr).replace(/\s+/g, " ").slice(0, 600);
    this.trace.push(`${root}: ${args.join(" ")}: ${outcome.killed ? "killed" : outcome.ok ? "ok" : "failed"} ${said}`);
    this.model.require(!/\n\s+at .*:\d+/.test(outcome.stderr), `crash: ${args.join(" ")}: ${said}`);
    return outcome;
  }

  async mustWork(worktree: Worktree, ...args: string[]): Promise<string> {
    const { ok, stdout, stderr } = await this.turnal(worktree, ...args);
    this.model.require(ok, `stuck: \`${args.join(" ")}\` fails with no fault in force: ${stdout}${stderr}`);
    return stdout;
  }

  async git(cwd: string, ...args: string[]): Promise<string> {
    const { ok, stdout, stderr } = await this.processes.run(cwd, ["git", ...args]);
    this.model.require(ok, `damage: git ${args.slice(0, 3).join(" ")}: ${stderr}`);
    return stdout;
  }
}
