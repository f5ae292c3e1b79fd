import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { codeBlocks, commandsIn, scratchDir, writeFiles } from "@tooling/testing";
import { applySkeleton, scanProject } from "@turritopsis/stage-scan";
import { dayOf, openStore } from "@turritopsis/stage-store";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CLI, cliIn } from "./cli.js";
import { record } from "./recorded-project.js";

const SKILLS = fileURLToPath(new URL("../skills", import.meta.url));
const filesEnding = (ending) =>
  readdirSync(SKILLS, { recursive: true })
    .filter((path) => path.endsWith(ending))
    .sort();

test("every command that the skills show runs, in order, from a cold start", async () => {
  const root = scratchDir({ "README.md": "# Sock shop\nCheckout is finished; refunds are open.\n" });
  record(root);
  const fill = (text) =>
    text
      .replace("TODAY", dayOf(Date.now()))
      .replace("REVISION", () => openStore({ cwd: root }).read().stage("project.handoff").revision);
  for (const block of filesEnding(".md").flatMap((path) => codeBlocks(readFileSync(join(SKILLS, path), "utf8")))) {
    if (block.file) writeFiles(root, { [block.file]: fill(block.text) });
    else expect(block.language).toBe("sh");
    for (const command of commandsIn(block)) {
      await execa("sh", ["-c", fill(command).replace(/^turritopsis/, '"$0" "$1"'), process.execPath, CLI], {
        cwd: root,
      });
    }
  }
  expect(openStore({ cwd: root }).read().stage("project.handoff").stored.cited_files).toHaveProperty(["README.md"]);
});

test.each(filesEnding(".json"))("the skeleton %s applies", async (path) => {
  const stages = JSON.parse(readFileSync(join(SKILLS, path), "utf8")).currents.flatMap((current) => current.stages);
  const root = scratchDir(
    Object.fromEntries(stages.flatMap((stage) => stage.evidence_paths).map((file) => [file, ""])),
  );
  await scanProject(root);
  expect(await applySkeleton(join(SKILLS, path), root)).toMatchObject({ stages: stages.length, warnings: [] });
});

test("skills install brings the onboarding skill along, and keeps an edited copy", async () => {
  const { root, json, read } = cliIn(scratchDir());
  expect((await json("skills", "list")).skills).toHaveLength(5);
  await json("skills", "install", "agent-memory");
  expect(readdirSync(join(root, ".agents/skills"))).toEqual(["turritopsis-agent-memory", "turritopsis-onboarding"]);
  const edited = ".claude/skills/turritopsis-onboarding/SKILL.md";
  writeFiles(root, { [edited]: "Mine" });
  expect((await json("skills", "install")).skills.map(({ action }) => action)).toEqual(["kept", "unchanged"]);
  expect(read(edited)).toBe("Mine");
  await json("skills", "install", "--force");
  expect(read(edited)).toContain("name: turritopsis-onboarding");
});
