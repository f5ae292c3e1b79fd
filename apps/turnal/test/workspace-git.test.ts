import { spawnSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, readTree, scratchDir } from "@tooling/testing";
import { expect, test } from "vitest";
import { newProject, turnalIn } from "./project.js";

const stateOf = (project) => ({
  files: project.tree(),
  git: ["branch --list main", "rev-parse --symbolic-full-name HEAD", "rev-parse HEAD main", "ls-files --stage"].map(
    (args) => git(project.root, ...args.split(" ")),
  ),
});

/** The turn begins with a staged version that exists nowhere else, commits on main, and ends on another branch. */
function committingTurn() {
  const project = newProject(
    { a: "one\n", gone: "x\n" },
    { git: true, init: ["--git-sync"], config: "# mine\n[git_sync]\nenabled = false\n" },
  );
  project.write({ a: "staged\n" });
  git(project.root, "add", "a");
  git(project.root, "rm", "-q", "gone");
  project.write({ a: "working\n" });
  const [agent, before] = [project.agent(), stateOf(project)];
  agent.prompt("Commit it");
  const end = agent.begin("Bash", { command: "git commit" });
  git(project.root, "commit", "-qam", "On main");
  git(project.root, "switch", "-qc", "feature");
  project.write({ b: "new\n" });
  git(project.root, "add", "b");
  git(project.root, "commit", "-qm", "On feature");
  end();
  agent.stop();
  git(project.root, "gc", "-q", "--prune=now");
  return { project, before, after: stateOf(project) };
}

test("HEAD, branch and index come back, later commits are named and stay reachable, and the undo is whole", () => {
  const { project, before, after } = committingTurn();
  expect(project.read(".turnal/config.toml")).toBe("# mine\n[git_sync]\nenabled = true\n");
  const dotGit = readTree(project.path(".git"), []);
  expect(project.ok("rollback", "--to", "latest:pre", "--workspace-git", "--dry-run")).toMatch(
    /feature at \w+ -> main at[^$]*On feature\n.*On main/,
  );
  expect(readTree(project.path(".git"), [])).toEqual(dotGit);

  project.ok("maintenance", "gc");
  const { undo } = project.json("rollback", "--to", "latest:pre", "--workspace-git");
  expect(stateOf(project)).toEqual(before);
  expect(git(project.root, "show", ":a")).toBe("staged\n");
  expect(git(project.root, "log", "--format=%s", "--glob=refs/turnal-safety").trim().split("\n").sort()).toEqual([
    "On feature",
    "On main",
    "Start",
  ]);
  project.ok(...undo.split(" ").slice(1));
  expect(stateOf(project)).toEqual(after);
});

test("it is refused during a merge, for a save, and without a repository", () => {
  const { project, after } = committingTurn();
  project.write({ ".git/MERGE_HEAD": git(project.root, "rev-parse", "main") });
  expect(project.fails("rollback", "--to", "latest:pre", "--workspace-git")).toMatch(/middle of a merge/);
  rmSync(project.path(".git/MERGE_HEAD"));
  expect(project.fails("rollback", "--to", project.json("save").commit_sha, "--workspace-git")).toMatch(
    /were not captured/,
  );
  expect(stateOf(project)).toEqual(after);
  expect(newProject({}, { init: false }).fails("init", "--git-sync")).toMatch(/top folder of a Git worktree/);
});

test.each(["resume", "restore-safety"])(
  "killed between moving the branch and the index, it is recovered by %s",
  (direction) => {
    const { project, before, after } = committingTurn();
    const realGit = spawnSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).stdout.trim();
    const bin = scratchDir({
      git: `#!/bin/sh\ncase "$*" in *read-tree*) kill -9 $PPID ;; *) exec ${realGit} "$@" ;; esac`,
    });
    chmodSync(join(bin, "git"), 0o755);
    const killed = turnalIn(project.root, ["rollback", "--to", "latest:pre", "--workspace-git"], {
      env: { PATH: `${bin}:${process.env.PATH}` },
    });
    expect(killed.signal).toBe("SIGKILL");
    project.ok("recovery", direction, "--yes");
    expect(stateOf(project)).toEqual(direction === "resume" ? before : after);
  },
);
