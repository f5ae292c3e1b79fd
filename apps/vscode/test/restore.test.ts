import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { scratchDir, writeFiles } from "@tooling/testing";
import { expect, test } from "vitest";
import { Cli } from "../src/cli.js";
import { apply, preview, previewedFiles } from "../src/restore.js";

test.each([
  { kind: "rollback", target: "demo:1:pre" },
  { kind: "revert", target: "demo:1" },
])("a $kind applies what was previewed, or nothing", async (restore) => {
  const root = scratchDir({ "a.txt": "one\n" });
  const cli = new Cli(TURNAL_CLI, root);
  const read = () => readFileSync(join(root, "a.txt"), "utf8");
  await cli.text(["init", "--agent", "none"]);
  await cli.text(["turn", "start", "--session", "demo"]);
  writeFiles(root, { "a.txt": "two\n" });
  await cli.text(["turn", "finish", "--session", "demo"]);

  const outdated = await preview(cli, restore);
  const [file] = await previewedFiles(cli, outdated);
  expect([file.path, atob(file.before_base64), atob(file.after_base64)]).toEqual(["a.txt", "two\n", "one\n"]);
  writeFiles(root, { "b.txt": "typed since\n" });
  await expect(apply(cli, outdated)).rejects.toMatchObject({ code: "workspace-changed" });
  expect(read()).toBe("two\n");

  const safety = await apply(cli, await preview(cli, restore));
  expect(read()).toBe("one\n");
  await apply(cli, await preview(cli, { kind: "rollback", target: safety }));
  expect(read()).toBe("two\n");
});

test("a missing command and a folder that is not recorded are told apart", async () => {
  const root = scratchDir();
  await expect(new Cli(join(root, "turnal"), root).json("sessions")).rejects.toMatchObject({ code: "cli-missing" });
  await expect(new Cli(TURNAL_CLI, root).json("sessions")).rejects.toMatchObject({
    code: "no-workspace",
    message: expect.stringContaining("turnal init"),
  });
});
