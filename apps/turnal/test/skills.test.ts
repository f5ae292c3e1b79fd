import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { codeBlocks, commandsIn, git, scratchDir } from "@tooling/testing";
import { expect, test } from "vitest";
import { newProject } from "./project.js";

const SKILLS = ["turnal-fork-history", "turnal-inspect-history", "turnal-restore-history"];

test("init links the skills only when asked, keeps a user's own, and destroy takes the links away", () => {
  const project = newProject({ ".claude/skills/turnal-fork-history/SKILL.md": "Mine\n" }, { git: true });
  expect(existsSync(project.path(".turnal/skills"))).toBe(false);
  expect(project.run("init", "--agent", "claude", "--skills").stderr).toContain(
    "turnal-fork-history is not Turnal's link",
  );
  expect(readdirSync(project.path(".turnal/skills"))).toEqual(SKILLS);
  expect(lstatSync(project.path(".claude/skills/turnal-inspect-history")).isSymbolicLink()).toBe(true);
  expect(project.read(".claude/skills/turnal-inspect-history/SKILL.md")).toContain("name: turnal-inspect-history");
  expect(existsSync(project.path(".agents"))).toBe(false);
  expect(git(project.root, "status", "--short", "-uall")).not.toContain("skills");

  project.ok("destroy", "--remove-hooks");
  expect(readdirSync(project.path(".claude/skills"))).toEqual(["turnal-fork-history"]);
  expect(project.read(".claude/skills/turnal-fork-history/SKILL.md")).toBe("Mine\n");
  expect(existsSync(project.path(".gitignore"))).toBe(false);
});

/** Runs a skill's commands in order, on one recorded turn, with the names that earlier commands printed. */
function runSkill(name, prepare = () => {}) {
  const project = newProject({ "src/retry.ts": "old\n", "check.js": "" }, { init: ["--agent", "claude", "--skills"] });
  project
    .agent({ sessionId: "7f2a0000-0000-4000-8000-000000000000" })
    .turn("Add a retry timeout", { "src/retry.ts": "new\n" });
  prepare(project);
  const bin = scratchDir({
    turnal: `#!/bin/sh\nexec "${process.execPath}" "${TURNAL_CLI}" "$@"\n`,
    "my-agent": '#!/bin/sh\necho "$1" > src/retry.ts\n',
  });
  for (const program of readdirSync(bin)) chmodSync(join(bin, program), 0o755);
  const names = { TURN: "claude-7f2a:1" };
  const outputs = {};
  for (const command of codeBlocks(project.read(`.claude/skills/${name}/SKILL.md`)).flatMap(commandsIn)) {
    const line = command.replace(/\b(?:TURN|CASE|ATTEMPT|SAFETY)\b/g, (word) => names[word]);
    const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
    const { status, stdout, stderr } = spawnSync("sh", ["-c", line], { cwd: project.root, env, encoding: "utf8" });
    const output = stdout + stderr;
    if (/recovery (?:resume|restore-safety)/.test(line)) expect(output).toMatch(/no (?:interrupted )?rollback/i);
    else expect(status, `${line}\n${output}`).toBe(0);
    names.CASE ??= output.match(/case_[0-9a-f]+/)?.[0];
    names.ATTEMPT ??= output.match(/attempt_[0-9a-f]+/)?.[0];
    names.SAFETY ??= output.match(/turnal rollback --to ([0-9a-f]{7,})/)?.[1];
    outputs[command] = { output, file: project.read("src/retry.ts") };
  }
  return outputs;
}

test("the inspect skill's commands find the turn and change nothing", () => {
  const outputs = runSkill("turnal-inspect-history");
  expect(outputs["turnal blame src/retry.ts:1"].output).toContain("Add a retry timeout");
  expect(new Set(Object.values(outputs).map(({ file }) => file))).toEqual(new Set(["new\n"]));
});

test("the restore skill's commands roll back, and undo that", () => {
  const outputs = runSkill("turnal-restore-history");
  expect(outputs["turnal rollback --to TURN:pre"].file).toBe("old\n");
  expect(outputs["turnal rollback --to SAFETY"].file).toBe("new\n");
});

test("the fork skill's commands rerun the request and apply the attempt", () => {
  const outputs = runSkill("turnal-fork-history", (project) => project.ok("rollback", "--to", "latest:pre"));
  expect(outputs["turnal apply CASE --dry-run"].file).toBe("old\n");
  expect(outputs["turnal apply CASE"].file).toBe("Add a retry timeout\n");
});
