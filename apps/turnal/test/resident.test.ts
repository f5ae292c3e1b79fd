import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { git, scratchDir, waitFor } from "@tooling/testing";
import { expect, onTestFinished, test } from "vitest";
import { fireAsync, isAlive, newProject } from "./project.js";

function running(files, options) {
  const project = newProject(files, options);
  const agent = project.agent(options?.agent);
  agent.start();
  const pidOf = () => Number(fs.readFileSync(join(project.layout.runtime, "channel/pid"), "utf8"));
  return { project, agent, pidOf, status: () => JSON.parse(project.ok("recorder", "status", "--json")) };
}

test("the first hook starts it, and stop returns once it has exited", () => {
  const { project, agent, status } = running();
  agent.turn("Go", { a: "a" });
  const { pid, ...state } = status();
  expect(state).toMatchObject({ running: true, hooks_handled: 4, watching: true });
  project.ok("recorder", "stop");
  expect([isAlive(pid), status()]).toEqual([false, expect.objectContaining({ running: false, pid: null })]);
  project.ok("recorder", "stop");
});

test("only its own user can reach it", () => {
  const { project } = running();
  const channel = join(project.layout.runtime, "channel");
  const socket = fs.readFileSync(join(channel, "address"), "utf8");
  const paths = [channel, join(channel, "requests"), socket, dirname(socket), join(project.layout.runtime, "inbox")];
  expect(paths.map((path) => fs.statSync(path).mode & 0o077)).toEqual([0, 0, 0, 0, 0]);
});

test("a setting turns it off", async () => {
  const { project, agent, pidOf, status } = running();
  const pid = pidOf();
  project.configure("[recorder]\nresident = false");
  agent.turn("Go", { a: "a" });
  await waitFor(() => !isAlive(pid));
  expect([status().running, project.changes()]).toEqual([false, ["A a"]]);
});

test("it exits when idle, when its store is deleted or moved, and when Turnal is upgraded", async () => {
  const install = scratchDir();
  fs.cpSync(dirname(TURNAL_CLI), join(install, "dist"), { recursive: true });
  fs.symlinkSync(join(TURNAL_CLI, "../../node_modules"), join(install, "node_modules"));
  const [deleted, moved] = [running(), running()];
  const idle = running({}, { config: "[recorder]\nidle_exit_seconds = 1" });
  const pids = [deleted, moved, idle].map(({ pidOf }) => pidOf());

  const env = { ...process.env, TURNAL_STATE_DIR: scratchDir() };
  const upgraded = newProject({}, { init: false });
  const fromInstall = (...args) =>
    execFileSync(process.execPath, [join(install, "dist/turnal.cjs"), ...args], { cwd: upgraded.root, env });
  fromInstall("init");
  upgraded.agent({ env }).start();
  pids.push(JSON.parse(fromInstall("recorder", "status", "--json")).pid);
  expect(isAlive(pids[3])).toBe(true);

  fs.rmSync(deleted.project.layout.store, { recursive: true });
  fs.renameSync(moved.project.root, `${moved.project.root}-moved`);
  fs.appendFileSync(join(install, "dist/turnal.cjs"), "\n");
  await waitFor(() => !pids.some(isAlive));
  expect([deleted.project.layout.store, moved.project.root].filter(fs.existsSync)).toEqual([]);
});

test("killed at any moment, it loses no event and doubles none", async () => {
  const { project, agent, pidOf } = running();
  const rounds = 12;
  agent.prompt("Go");
  for (let round = 0; round < rounds; round++) {
    project.write({ [`f${round}`]: "x" });
    const pid = pidOf();
    // No id from the agent: only the delivery id can tell a retry from a new event.
    const hook = fireAsync(agent, "PostToolUse", { tool_name: "Bash", tool_response: `round ${round}` });
    await sleep(round);
    process.kill(pid, "SIGKILL");
    expect(await hook).toEqual({ status: 0, output: "" });
    await waitFor(() => !isAlive(pid));
    agent.start();
  }
  agent.stop();
  const results = project.json("show").events.filter(({ type }) => type === "tool.result");
  expect(results.map(({ payload }) => payload.output)).toEqual(
    Array.from({ length: rounds }, (_, round) => `round ${round}`),
  );
  expect(project.changes()).toHaveLength(rounds);
  project.ok("status");
  expect(git(project.root, "--git-dir=.turnal/git", "fsck", "--no-dangling")).toBe("");
});

test.each(["/bin/sh", "/bin/bash"])(
  "if it hangs, a hook in %s returns, its event is kept, and later hooks do not wait",
  (shell) => {
    const { project, agent, pidOf } = running({}, { config: "[hooks]\ndeadline_ms = 1200", agent: { shell } });
    const pid = pidOf();
    process.kill(pid, "SIGSTOP");
    onTestFinished(() => void (isAlive(pid) && process.kill(pid, "SIGKILL")));
    agent.turn("While it hangs", { a: "a" });
    expect(agent.runs.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0]);
    expect(fs.existsSync(join(project.layout.runtime, "channel"))).toBe(false);
    expect(project.json("sessions").sessions[0].turns).toMatchObject([
      { prompt: "While it hangs", assistant: "Done." },
    ]);
    expect(project.fails("status")).toMatch(/recorder did not answer/);
    project.ok("recorder", "stop");
    expect(isAlive(pid)).toBe(false);
  },
);

test("a write that the watcher cannot see is corrected before any command reads the turn", () => {
  const { project, agent } = running({ linked: "one\n" });
  const outside = join(scratchDir(), "outside");
  fs.linkSync(project.path("linked"), outside);
  agent.prompt("Write through another name");
  agent.bash(`echo two >>${outside}`);
  agent.stop();
  expect(project.changes()).toEqual(["M linked"]);
  expect(project.json("show").events.map(({ type }) => type)).toContain("checkpoint.correction");
});

test("a hook that arrives during a long first snapshot waits for it", () => {
  const project = newProject();
  project.write(Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`d${at % 50}/f${at}`, `file ${at}`])));
  const agent = project.agent();
  agent.start();
  agent.turn("At once", { a: "a" });
  expect(project.changes()).toEqual(["A a"]);
});

test("loose objects are packed once the agent is quiet", async () => {
  const { project, agent } = running();
  agent.prompt("Write a lot");
  for (let batch = 0; batch < 10; batch++) agent.bash(`for n in $(seq 80); do echo ${batch}-$n >f${batch}-$n; done`);
  agent.stop();
  await waitFor(() => git(project.root, "--git-dir=.turnal/git", "count-objects").startsWith("0 objects"));
  project.ok("rollback", "--to", "latest:pre");
  agent.turn("And on", { a: "a" });
  expect(git(project.root, "--git-dir=.turnal/git", "fsck", "--no-dangling")).toBe("");
});
