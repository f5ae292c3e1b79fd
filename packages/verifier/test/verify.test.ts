import { chmodSync, existsSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { RecordedProject } from "@tooling/recorded-project";
import { git, initGit, readTree, scratchDir } from "@tooling/testing";
import { DEFAULT_CONFIG as config } from "@turnal/workspace";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  approveCommands,
  contractOf,
  EvaluationFolder,
  requireApproval,
  runChecks,
  suggestTestCommand,
  verifyCheckpoint,
} from "../src/index.js";

const check = (name, script, timeout = "30s") => ({ name, command: "sh", args: ["-c", script], timeout });

test("checks go on after a failure, and each kind of failure is counted", async () => {
  const checks = [
    check("fails", "exit 2"),
    check("slow", "sleep 30", "50ms"),
    { ...check("absent", ""), command: "go test" },
    check("passes", "true"),
  ];
  const run = await runChecks({ checks }, { path: scratchDir() });
  expect(run.checks.map(({ status }) => status)).toEqual(["failed", "timed_out", "launch_error", "passed"]);
  expect(run.checks[2].launch_error).toContain("No shell is used");
  expect(run.summary).toMatchObject({
    outcome: "failed",
    total: 4,
    passed: 1,
    failed: 1,
    timed_out: 1,
    launch_error: 1,
  });
});

test("no check runs after a failed setup, or if any is malformed", async () => {
  const path = scratchDir();
  const touch = check("touch", "touch ran");
  expect((await runChecks({ setup: check("setup", "false"), checks: [touch] }, { path })).summary.outcome).toBe(
    "failed",
  );
  for (const bad of [touch, check("a\u202eb", "true"), check("zero", "true", "0s"), check(" ", "true")]) {
    await expect(runChecks({ checks: [touch, bad] }, { path })).rejects.toMatchObject({ code: "invalid-check" });
  }
  expect(existsSync(join(path, "ran"))).toBe(false);
  expect(() => contractOf({ ...config, verify: [touch] }, ["tuoch"])).toThrow('No check is named "tuoch"');
});

test("a check on a checkpoint can neither change nor see the live project", async () => {
  const project = await RecordedProject.create({
    ".gitignore": "node_modules\ntmp\n",
    "package-lock.json": "old",
    "lib/index.js": "module.exports = 'recorded'",
    "node_modules/dep/index.js": "module.exports = 'dep'",
    "node_modules/.cache/built": "from the live sources",
    "tmp/keep": "",
  });
  const { root, workspace } = project;
  project.write({ "node_modules/.bin/where": `#!/bin/sh\ncat ${root}/lib/index.js` });
  chmodSync(join(root, "node_modules/.bin/where"), 0o755);
  symlinkSync("../lib", join(root, "node_modules/relative"));
  symlinkSync(join(root, "lib"), join(root, "node_modules/absolute"));
  symlinkSync(join(root, "lib"), join(root, "captured-link"));
  initGit(root);
  const commit = await project.save();
  project.write({ "lib/index.js": "module.exports = 'live'", "package-lock.json": "new" });
  vi.stubEnv("GIT_DIR", join(root, ".git")).stubEnv("GIT_WORK_TREE", root).stubEnv("TMPDIR", join(root, "tmp"));
  vi.stubEnv("PATH", `${root}/node_modules/.bin:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const before = readTree(root);

  const checks = [
    check(
      "sees",
      `node -p '["dep", "relative", "absolute", "./captured-link"].map(require).join()'; where; ls -A node_modules/.cache`,
    ),
    check("changes", "pwd; git checkout -- .; git clean -fdx; echo x | tee node_modules/*/index.js >/dev/null"),
  ];
  const report = await verifyCheckpoint(workspace, { display: "a save", commit }, { checks }, { config });
  expect(report.checks[0].stdout).toBe("dep,recorded,recorded,recorded\nmodule.exports = 'recorded'");
  expect(readTree(root)).toEqual(before);
  expect(existsSync(dirname(report.checks[1].stdout.trim()))).toBe(false);
  expect(report.supplied).toEqual({
    dependencies: [{ path: "node_modules", files: 2 }],
    differing_lockfiles: ["package-lock.json"],
  });
});

test("newly denied files stay absent, and source that is named like a dependency is not supplied", async () => {
  const project = await RecordedProject.create({ "token.txt": "secret", "a.txt": "a" });
  const commit = await project.save();
  project.write({ "vendor/later.go": "package later" });
  const denying = { ...config, secrets: { ...config.secrets, snapshot_deny_globs: ["token.*"] } };
  const folder = await EvaluationFolder.create(project.workspace, commit, { config: denying });
  expect(Object.keys(readTree(folder.path))).toEqual(["a.txt"]);
  folder.remove();
});

test("moving a folder gives what a fresh one holds, whatever a check did to it", async () => {
  const project = await RecordedProject.create({
    ".gitignore": "node_modules\n",
    "node_modules/x/i.js": "x",
    "p/node_modules/y": "y",
  });
  const outside = realpathSync(scratchDir({ b: "outside" }));
  const states = [];
  for (const edits of [
    { "a/b": "1", "d/b": "2" },
    { a: null, "p/package.json": "{}" },
    { a: "file", "d/b": "3", "d/e/f": "4" },
    { "p/package.json": null, "d/e/f": null },
  ]) {
    project.write(edits);
    const commit = await project.save();
    const fresh = await EvaluationFolder.create(project.workspace, commit, { config });
    states.push({ commit, tree: readTree(fresh.path) });
    fresh.remove();
  }
  const mischief = fc.constantFrom(
    "mkdir -p dist/deep node_modules/.cache; touch dist/deep/out d/out node_modules/.cache/out",
    "cp -p d/b was; printf 9 > d/b; touch -r was d/b",
    "echo patched > node_modules/x/i.js; chmod 755 .gitignore",
    "rm -r node_modules d",
    `rm -r d; ln -s ${outside} d`,
    "mv d t; mv node_modules d; mv t node_modules",
  );
  const folder = await EvaluationFolder.create(project.workspace, states[0].commit, { config, movable: true });
  onTestFinished(() => folder.remove());
  for (const [script, { commit, tree }] of fc.sample(fc.tuple(mischief, fc.constantFrom(...states)), {
    seed: 6,
    numRuns: 40,
  })) {
    await runChecks({ checks: [check("mischief", script)] }, folder);
    await folder.moveTo(commit);
    expect(readTree(folder.path), script).toEqual(tree);
  }
  expect(readFileSync(join(outside, "b"), "utf8")).toBe("outside");
});

test("commands that came with the repository need approval, and again after a change", async () => {
  const { root, workspace } = await RecordedProject.create({ a: "" });
  const contract = { checks: [check("tests", "true")] };
  await requireApproval(workspace, contract);
  initGit(root);
  await requireApproval(workspace, contract);
  git(root, "add", "-f", ".turnal/config.toml");
  await expect(requireApproval(workspace, contract)).rejects.toMatchObject({ code: "needs-approval" });
  approveCommands(workspace, contract.checks);
  await requireApproval(workspace, contract);
  await expect(requireApproval(workspace, { ...contract, setup: check("setup", "make") })).rejects.toThrow(
    "sh -c make",
  );
});

test.each([
  [{ "package.json": '{"scripts":{"test":"vitest"}}', "pnpm-lock.yaml": "" }, ["pnpm", "test"]],
  [{ "package.json": '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, undefined],
  [{ "go.mod": "" }, ["go", "test", "./..."]],
])("the project's own test command is suggested", (files, command) => {
  expect(suggestTestCommand(scratchDir(files))).toEqual(command);
});
