import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { git, scratchDir, writeFiles } from "@tooling/testing";
import { History } from "@turnal/history";
import { Recorder } from "@turnal/recorder";
import { Redactor } from "@turnal/redaction";
import { createWorkspace } from "@turnal/workspace";
import { enableSharing, publishersOf, pull, push, Sharing, sharedTurns } from "../src/index.js";

export const REPO_ID = `repo_${"1".repeat(32)}`;

export function bareRepository() {
  const folder = scratchDir();
  git(folder, "init", "-q", "--bare");
  return folder;
}

/** One clone with its store, driven through the libraries. */
export class Member {
  constructor(root = scratchDir({ "app.txt": "alpha\n" })) {
    this.workspace = createWorkspace(root);
    this.root = this.workspace.root;
  }

  static async joining(remote, publisher, options = {}) {
    const member = new Member(options.root);
    await member.enable({ remote, publisher, repoId: REPO_ID, promptMode: "redacted_text", ...options });
    await member.approve();
    return member;
  }

  async record(sessionId, ...steps) {
    const recorder = new Recorder(this.workspace);
    for (const step of steps) {
      if (typeof step === "function") step();
      else await recorder.record({ sessionId, events: [step] }, { adapter: "claude-code" });
    }
    await recorder.close();
  }

  turn(prompt, { session = "s1", reply = "Done.", files = {}, during = () => {} } = {}) {
    const steps = [{ type: "prompt", text: prompt }, () => writeFiles(this.root, files), during];
    return this.record(
      session,
      ...steps,
      { type: "reply", text: reply },
      { type: "turn.finish", outcome: "completed" },
    );
  }

  /** Opens everything afresh, as each command does. */
  async using(work, redactor = new Redactor()) {
    const [sharing, history] = [await Sharing.open(this.workspace), new History(this.workspace)];
    try {
      return await work(sharing, { history, redactor });
    } finally {
      sharing.close();
      history.close();
    }
  }

  enable = (options) => enableSharing(this.workspace, options);
  approve = () => this.using((sharing) => sharing.approve());
  push = (redactor) => this.using(push, redactor);
  pull = () => this.using((sharing) => pull(sharing));
  turns = () => this.using((sharing) => sharedTurns(sharing));
  prompts = async () => (await this.turns()).map(({ bundle }) => bundle.prompt).sort();
  ref = () => this.using(({ key }) => `refs/turnal/shared/v1/${REPO_ID}/${key.id}`);

  /** The reason for each quarantine, by publisher. */
  quarantines = () =>
    this.using((sharing) =>
      Object.fromEntries(
        publishersOf(sharing).flatMap(({ name, quarantine }) => (quarantine ? [[name, quarantine.reason]] : [])),
      ),
    );
}

/** Every byte of every object in a repository. */
export function allObjects(repository) {
  return git(repository, "cat-file", "--batch-all-objects", "--batch");
}

export function filesAt(repository, commit) {
  const names = git(repository, "ls-tree", "--name-only", commit).trim().split("\n");
  return new Map(names.map((name) => [name, Buffer.from(git(repository, "show", `${commit}:${name}`))]));
}

/** Commits files with stock Git, as anyone who can write to the remote could. */
export function commitFiles(repository, ref, parent, files) {
  const piped = (input, ...args) =>
    execFileSync("git", ["-C", join(repository), ...args], { input, encoding: "utf8" }).trim();
  const entries = [...files].map(
    ([name, bytes]) => `100644 blob ${piped(bytes, "hash-object", "-w", "--stdin")}\t${name}\n`,
  );
  const commit = git(
    repository,
    "commit-tree",
    "-m",
    "x",
    ...(parent ? ["-p", parent] : []),
    piped(entries.join(""), "mktree"),
  );
  git(repository, "update-ref", ref, commit.trim());
}
