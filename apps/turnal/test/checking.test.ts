import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { git, readTree, scratchDir, waitFor } from "@tooling/testing";
import { expect, test } from "vitest";
import { isAlive, newProject } from "./project.js";

const declared = (script) => `[[verify]]\nname = "unit"\ncommand = "sh"\nargs = ["-c", '${script}']\ntimeout = "1m"\n`;

test("verify suggests a command, shows a failure, and runs a shipped command only once it is approved", () => {
  const project = newProject({ "package.json": '{"scripts":{"test":"node t.js"}}' }, { git: true });
  expect(project.fails("verify")).toContain("turnal verify -- npm test");
  project.configure(declared("echo expected 1.10; exit 7"));
  const { status, stdout } = project.run("verify");
  expect([status, stdout]).toEqual([3, expect.stringMatching(/FAIL {2}unit .* exit 7\n {4}expected 1.10\n/)]);

  project.configure(declared("touch ran"));
  git(project.root, "add", "-f", ".turnal/config.toml");
  for (const verb of ["verify", "bisect"]) expect(project.fails(verb)).toContain("need your approval");
  expect(existsSync(project.path("ran"))).toBe(false);
  const report = project.json("verify", "--approve");
  expect(report).toMatchObject({ schema_version: 1, target: { kind: "live_workspace" }, summary: { passed: 1 } });
  expect(JSON.stringify(report)).not.toContain(process.env.PATH);
  project.configure(declared("touch other"));
  expect(project.fails("verify")).toContain("touch other");
});

test("Ctrl+C ends the check's processes and removes its folder", async () => {
  const project = newProject(undefined, { init: ["--agent", "none"] });
  const note = join(scratchDir(), "note");
  const script = `sleep 60 & echo $! $PWD > ${note}.tmp; mv ${note}.tmp ${note}; wait`;
  const child = spawn(
    process.execPath,
    [TURNAL_CLI, "verify", project.json("save").commit_sha, "--", "sh", "-c", script],
    { cwd: project.root },
  );
  await waitFor(() => existsSync(note));
  child.kill("SIGINT");
  expect((await once(child, "exit"))[0]).toBe(130);
  const [pid, folder] = readFileSync(note, "utf8").trim().split(" ");
  expect(existsSync(folder)).toBe(false);
  await waitFor(() => !isAlive(pid));
});

test("bisect finds a planted fault in a real pnpm workspace", () => {
  // The pnpm that built this repository, from npm's cache.
  const { packageManager } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  const lookUp = ["--offline", "--yes", "--package", packageManager, "-c", "command -v pnpm"];
  const pnpm = execFileSync("npx", lookUp, {
    encoding: "utf8",
    env: { ...process.env, HOME: userInfo().homedir },
  }).trim();
  const manifest = (fields) => JSON.stringify({ version: "1.0.0", ...fields });
  const sum = (body) => `exports.sum = (a, b) => ${body};\n`;
  const project = newProject({
    ".gitignore": "node_modules\ndist\n",
    "package.json": manifest({ name: "root", private: true }),
    "pnpm-workspace.yaml": "packages:\n  - packages/*\n",
    "tool/package.json": manifest({ name: "tool", bin: { expect: "expect.js" } }),
    "tool/expect.js": "#!/usr/bin/env node\nrequire('assert').equal(require(process.cwd()).total, 5);\n",
    "packages/math/package.json": manifest({
      name: "math",
      main: "dist/index.js",
      scripts: { build: "mkdir dist && cp index.js dist" },
    }),
    "packages/math/index.js": sum("a + b"),
    "packages/app/package.json": manifest({
      name: "app",
      scripts: { test: "expect" },
      dependencies: { math: "workspace:*", tool: "file:../../tool" },
    }),
    "packages/app/index.js": "exports.total = require('math').sum(2, 3);\n",
  });
  execFileSync(pnpm, ["install", "--offline", "--no-frozen-lockfile"], { cwd: project.root });
  project.configure(`[evaluation]\nsetup = ["${pnpm}", "-r", "build"]\n`);
  const agent = project.agent({ sessionId: "aaaa" });
  agent.turn("Document", { "README.md": "# Shop\n" });
  agent.prompt("Speed it up");
  agent.intent("addition is slow", "packages/math");
  agent.write("packages/math/index.js", sum("a | b"));
  agent.stop();
  agent.turn("Add a licence", { LICENSE: "MIT\n" });
  const before = readTree(project.root);

  const output = project.ok("bisect", "--", pnpm, "-r", "test");
  expect(output).toContain("culprit: turn claude-aaaa:2");
  expect(output).toContain('"addition is slow" scope packages/math');
  expect(output).toContain("3 == 5");
  expect(output).toMatch(/turnal revert claude-aaaa:2\n$/);
  expect(readTree(project.root)).toEqual(before);
  expect(project.run("bisect", "--bad", "1", "--", "true").status).toBe(3);
});
