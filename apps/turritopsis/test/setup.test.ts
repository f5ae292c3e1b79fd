import { chmodSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { git, initGit, readTree, scratchDir } from "@tooling/testing";
import { execa } from "execa";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { CLI, project } from "./cli.js";

const STORE = ".turritopsis/stages.json";
const ENTRY = { command: "turritopsis", args: ["serve", "--stdio"] };
const USER_FILES = {
  ".mcp.json": '{\n\t"mcpServers": {\n\t\t"other": {\n\t\t\t"command": "x"\n\t\t}\n\t}\n}\n',
  ".codex/config.toml": '# Mine\r\nmodel = "m" # keep\r\n\r\n[mcp_servers.other]\r\ncommand = "x"\r\n',
  "opencode.jsonc": '{\n  // Mine\n  "mcp": {\n    "other": 1\n  }\n}\n',
};

test("setup adds each agent once, keeps the rest, and takes out only its own", async () => {
  const { root, json, read } = project(USER_FILES);
  const untouched = readTree(root);
  await json("setup", "--agent", "all", "--dry-run");
  expect(readTree(root)).toEqual(untouched);

  await json("setup", "--agent", "all");
  expect(JSON.parse(read(".mcp.json")).mcpServers).toEqual({ other: { command: "x" }, turritopsis: ENTRY });
  expect(parse(read(".codex/config.toml"))).toEqual({
    model: "m",
    mcp_servers: { other: { command: "x" }, turritopsis: ENTRY },
  });
  expect(read("opencode.jsonc")).toMatch(/\/\/ Mine.*"type": "local"/s);
  for (const file of [".gemini/settings.json", ".pi/mcp.json"])
    expect(JSON.parse(read(file)).mcpServers.turritopsis).toMatchObject(ENTRY);
  expect(read(".cursor/mcp.json")).toContain(`{workspaceFolder}/${STORE}`);

  const installed = readTree(root);
  expect(new Set((await json("setup", "--agent", "all")).steps.map((step) => step.action))).toEqual(
    new Set(["unchanged"]),
  );
  expect(readTree(root)).toEqual(installed);
  await json("setup", "--agent", "claude,codex", "--agent", "opencode", "--remove");
  for (const [path, text] of Object.entries(USER_FILES)) expect(read(path)).toBe(text);
});

test.each([
  [".gemini/settings.json", "{ broken", /not valid JSON/],
  [".gemini/settings.json", '{"mcpServers": []}', /not a table of servers/],
  [".codex/config.toml", "model = ", /not valid TOML at line 1/],
  [".codex/config.toml", 'mcp_servers = { other = { command = "x" } }', /cannot be edited safely/],
])("a %s of %j stops setup before any file changes", async (path, text, message) => {
  const { root, run, read } = project({ [path]: text });
  expect(await run(["setup", "--agent", "all"])).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  expect([read(path), existsSync(join(root, ".mcp.json"))]).toEqual([text, false]);
});

/** A repository on `main` whose branch `other` has also changed the store. */
async function diverged(editOther, editMain, { setup = true } = {}) {
  const cli = project();
  initGit(cli.root);
  if (setup) await cli.json("setup");
  const commit = () => [git(cli.root, "add", "-A"), git(cli.root, "commit", "--allow-empty", "-m", "Edit")];
  commit();
  for (const [checkout, edit] of [
    [["-b", "other"], editOther],
    [["main"], editMain],
  ]) {
    git(cli.root, "checkout", ...checkout);
    await edit(cli);
    commit();
  }
  const bin = scratchDir({ turritopsis: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(join(bin, "turritopsis"), 0o755);
  const gitWith = (PATH, ...args) =>
    execa("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: cli.root,
      env: { PATH },
      reject: false,
    });
  return { ...cli, gitWith, withCli: `${bin}${delimiter}${process.env.PATH}` };
}

const addStage = (name) => (cli) => cli.write(`project.${name}`, `About ${name}.`, "--mode", "create");

test("M2: branches that edit different Stages merge cleanly, changelog and history included", async () => {
  const { root, json, gitWith, withCli } = await diverged(
    (cli) => cli.write("project.handoff", "On other.").then(() => addStage("b")(cli)),
    (cli) => cli.write("project.deploy", "On main.").then(() => addStage("a")(cli)),
  );
  expect((await gitWith(withCli, "merge", "other")).exitCode).toBe(0);
  expect(git(root, "status", "--porcelain")).toBe("");
  const { stages } = await json("get-stage", "--all");
  expect(stages.map((stage) => stage.body).sort()).toEqual(["About a.", "About b.", "On main.", "On other."]);
  expect(stages[0].written_on_branch).toBe("other");
  expect((await json("history")).entries.map((entry) => entry.stage_id)).toEqual([
    "project.a",
    "project.deploy",
    "project.b",
    "project.handoff",
  ]);
});

test("M2: edits to one line conflict readably, and the store keeps working", async () => {
  const { json, gitWith, withCli } = await diverged(
    (cli) => cli.write("project.deploy", "Sign it.\n"),
    (cli) => cli.write("project.deploy", "Push it.\n"),
  );
  expect(await gitWith(withCli, "merge", "other")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("Stage project.deploy has conflicting edits"),
  });
  expect(await json("get-stage", "project.deploy")).toMatchObject({
    body: "<<<<<<< ours\nPush it.\n=======\nSign it.\n>>>>>>> theirs\n",
    warnings: [expect.stringContaining("conflict markers")],
  });
});

test("M2: after a merge without the driver, the error's own advice recovers the store", async () => {
  const { json, run, gitWith, withCli } = await diverged(addStage("b"), addStage("a"), { setup: false });
  expect((await gitWith(withCli, "merge", "other")).exitCode).toBe(1);
  expect((await run(["list"])).stderr).toMatch(
    /conflict markers at line \d+.*`turritopsis setup`, then `git checkout --merge/s,
  );
  await json("setup");
  await gitWith(withCli, "checkout", "--merge", "--", STORE);
  expect((await json("list")).currents[0].stage_count).toBe(4);
});

test.skipIf(process.platform === "win32")("where Git cannot find the command, neither side is dropped", async () => {
  const { read, gitWith } = await diverged(addStage("b"), addStage("a"));
  const withoutCli = process.env.PATH.split(delimiter).filter((folder) => !existsSync(join(folder, "turritopsis")));
  expect((await gitWith(withoutCli.join(delimiter), "merge", "other")).exitCode).toBe(1);
  expect(read(STORE)).toMatch(/<<<<<<< ours.*About a.*About b/s);
});
