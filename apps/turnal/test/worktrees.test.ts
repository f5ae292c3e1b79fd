import { spawnSync } from "node:child_process";
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, scratchDir } from "@tooling/testing";
import { expect, test } from "vitest";
import { fireAsync, newProject, Project } from "./project.js";

function mainProject() {
  const project = newProject({ a: "one\n" }, { git: true });
  git(project.root, "add", "-A");
  git(project.root, "commit", "-qm", "Hooks");
  return project;
}

function addWorktree(main, path = join(scratchDir(), "work")) {
  git(main.root, "worktree", "add", "-q", "--detach", path);
  return new Project(path);
}

const promptsOf = (project, ...args) =>
  project
    .json("log", ...args)
    .entries.flatMap(({ prompt }) => prompt ?? [])
    .sort();

test("a new worktree records with no set-up, beside or inside the main one, under an identity of its own", () => {
  const main = mainProject();
  main.agent({ sessionId: "aaaa-main" }).turn("In main", { a: "main\n" });
  const [beside, inside] = [addWorktree(main), addWorktree(main, main.path(".worktrees/inner"))];
  beside.agent({ sessionId: "bbbb-beside" }).turn("Beside", { a: "beside\n" });
  inside.agent().turn("Inside", { a: "inside\n" });
  expect([main, beside, inside].map((project) => promptsOf(project))).toEqual([["In main"], ["Beside"], ["Inside"]]);
  expect(promptsOf(beside, "--all-worktrees")).toEqual(["Beside", "In main", "Inside"]);
  expect(main.json("worktree", "list").worktrees.map(({ kind, turns }) => `${kind} ${turns}`)).toEqual([
    "primary 1",
    "linked 1",
    "linked 1",
  ]);
  expect(git(beside.root, "status", "--porcelain")).toBe(" M a\n");
  beside.ok("status");

  const hint = main.fails("rollback", "--to", "bbbb:1").match(/--from-worktree \w+/)[0];
  main.ok("rollback", "--to", "bbbb:1", ...hint.split(" "));
  beside.ok("rollback", "--to", "latest:pre");
  expect([main, beside, inside].map((project) => project.read("a"))).toEqual(["beside\n", "one\n", "inside\n"]);

  expect(beside.fails("destroy")).toMatch(/shares the store/);
  beside.ok("recorder", "stop");
  git(beside.root, "clean", "-fdxq");
  git(main.root, "worktree", "move", beside.root, `${beside.root}-moved`);
  expect(promptsOf(new Project(`${beside.root}-moved`))).toEqual(["Beside"]);
  spawnSync("cp", ["-a", `${beside.root}-moved`, `${beside.root}-copy`]);
  spawnSync("rm", ["-rf", `${beside.root}-copy/.turnal/index`]);
  expect(new Project(`${beside.root}-copy`).fails("save")).toMatch(/not set up/);
  main.ok("destroy");
  expect(existsSync(inside.path(".turnal"))).toBe(false);
});

test("init in a linked worktree puts the store where removing that worktree cannot take it", () => {
  const main = newProject({ a: "one" }, { git: true, init: false });
  const linked = addWorktree(main);
  linked.ok("init");
  linked.agent().turn("Linked", { a: "two" });
  linked.ok("recorder", "stop");
  git(main.root, "worktree", "remove", "--force", linked.root);
  expect(promptsOf(main, "--all-worktrees")).toEqual(["Linked"]);
});

test("Codex's hooks go in the main worktree too, where Codex reads them", () => {
  const main = newProject({ a: "one" }, { git: true, init: false });
  const linked = addWorktree(main);
  linked.ok("init", "--agent", "codex");
  expect(main.read(".codex/hooks.json")).toBe(linked.read(".codex/hooks.json"));
  linked.ok("status");
  rmSync(join(main.root, ".codex"), { recursive: true });
  expect(() => linked.ok("status")).toThrow(/\.codex\/hooks\.json/);
});

test("eight agents in eight worktrees lose nothing, while garbage is collected", async () => {
  const main = mainProject();
  const projects = Array.from({ length: 8 }, () => addWorktree(main));
  main.configure("[hooks]\ndeadline_ms = 25000");
  const work = async (project, at) => {
    const agent = project.agent();
    for (let turn = 1; turn <= 3; turn++) {
      await fireAsync(agent, "UserPromptSubmit", { prompt: `${at}.${turn}` });
      project.write({ [`f${turn}`]: `${at} wrote ${turn}\n` });
      await fireAsync(agent, "Stop", {});
    }
  };
  const collect = async () => {
    for (let round = 0; round < 3; round++) expect(await main.runAsync("maintenance", "gc")).toBe(0);
  };
  await Promise.all([...projects.map(work), collect()]);
  const turns = main.json("log", "--all-worktrees").entries.filter(({ kind }) => kind === "turn");
  const expected = projects.flatMap((_, at) => [1, 2, 3].map((turn) => `${at}.${turn} f${turn}`));
  expect(turns.map(({ prompt, files }) => `${prompt} ${files.map(({ path }) => path)}`).sort()).toEqual(expected);
  main.ok("maintenance", "check");
});

test("any folder can be attached, survives a move of either side, and a copy of it is refused", () => {
  const [main, other] = [newProject(), newProject({ b: "one" }, { init: false })];
  other.ok("init", "--store", main.layout.store);
  other.ok("save", "from the other folder");
  const saves = (project) => project.json("log").entries.map(({ message }) => message);
  const [movedMain, movedOther, copy] = [`${main.root}-moved`, `${other.root}-moved`, `${other.root}-copy`].map(
    (root) => new Project(root),
  );
  renameSync(other.root, movedOther.root);
  expect(saves(movedOther)).toContain("from the other folder");
  spawnSync("cp", ["-a", movedOther.root, copy.root]);
  expect(copy.fails("save")).toMatch(/is a copy of/);
  renameSync(main.root, movedMain.root);
  expect(movedOther.fails("save")).toMatch(/there is no store/);
  expect(movedMain.json("worktree", "repair").repaired).toEqual([movedOther.root]);
  expect(saves(movedOther)).toContain("from the other folder");
  expect(movedMain.fails("worktree", "attach", "--store", newProject().root)).toMatch(/store of its own/);
});
