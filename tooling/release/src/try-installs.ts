// Installs the CLI globally outside the checkout, from its tarball and from Git, and has each do its main job.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ScriptedClaude } from "@tooling/scripted-agent";
import { execa } from "execa";
import { REPOSITORY } from "./packages.js";

async function tryInstall(source: string): Promise<void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "install-")));
  const [prefix, project, home] = [join(scratch, "prefix"), join(scratch, "project"), join(scratch, "home")];
  for (const folder of [project, home]) mkdirSync(folder);
  const env = { PATH: process.env.PATH, HOME: home, TURNAL_NO_UPDATE_CHECK: "1" };
  const turnal = async (...args: string[]): Promise<string> =>
    (await execa(join(prefix, "bin", "turnal"), args, { cwd: project, env, extendEnv: false })).stdout;
  try {
    await execa("npm", ["install", "--global", "--allow-git=root", "--prefix", prefix, source], { cwd: scratch });
    writeFileSync(join(project, "app.txt"), "before\n");
    await turnal("init", "--agent", "claude");
    new ScriptedClaude(project, { env }).turn("Change the app", { "app.txt": "after\n" });
    assert.match(await turnal("log"), /Change the app/);
    assert.match(await turnal("diff"), /^\+after$/m);
    await turnal("rollback", "--to", "latest:pre");
    assert.equal(readFileSync(join(project, "app.txt"), "utf8"), "before\n");
    await turnal("status");
    console.log(`Recorded and rolled back with the CLI from ${source}`);
  } finally {
    await turnal("recorder", "stop").catch(() => {});
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

const tarball = readdirSync(join(REPOSITORY, "release")).find((name) => name.startsWith("turnal-cli-"));
assert(tarball, "Run `npm run package` first.");
await Promise.all([join(REPOSITORY, "release", tarball), `git+${pathToFileURL(REPOSITORY)}`].map(tryInstall));
