import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { scratchDir, waitFor } from "@tooling/testing";
import { shellWord } from "@turnal/platform";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { turnalIn } from "./project.js";

const NIGHTLY = "0.0.1-nightly.1";

/** The built CLI where npm would put it, and a registry on loopback that has a small stand-in for its next release. */
async function globalInstall(latest = "99.0.0") {
  const manifest = { name: "@turnal/cli", version: latest, bin: { turnal: "next.js" } };
  const prefix = scratchDir({
    "package/package.json": JSON.stringify(manifest),
    "package/next.js": "#!/usr/bin/env node\nconsole.log('the next release')",
  });
  const { stdout: tarball } = await execa("tar", ["-czf", "-", "package"], {
    cwd: prefix,
    encoding: "buffer",
    stripFinalNewline: false,
  });
  const registry = { requests: 0, answers: Promise.resolve() };
  const server = createServer(async ({ url }, response) => {
    registry.requests++;
    await registry.answers;
    const dist = { tarball: `${address}/cli.tgz`, shasum: createHash("sha1").update(tarball).digest("hex") };
    const versions = { [latest]: { ...manifest, dist } };
    const packument = { name: manifest.name, "dist-tags": { latest, nightly: NIGHTLY }, versions };
    response.end(url === "/cli.tgz" ? tarball : JSON.stringify(packument));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}`;

  const dist = join(prefix, "lib/node_modules/@turnal/cli/dist");
  cpSync(dirname(TURNAL_CLI), dist, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: prefix, XDG_CACHE_HOME: prefix, npm_config_registry: address };
  const options = { cwd: prefix, env, extendEnv: false, reject: false, stdin: "ignore" };
  const cli = join(dist, "turnal.cjs");
  const run = (...args) => execa(process.execPath, [cli, ...args], options);
  const onTerminal = async (rest, more = {}) => {
    const line = `${shellWord(process.execPath)} ${shellWord(cli)} ${rest}`;
    return (await execa("script", ["-qec", line, "/dev/null"], { ...options, env: { ...env, ...more } })).stdout;
  };
  return { prefix, registry, server, run, onTerminal, state: join(prefix, "turnal/update-check-npm.json") };
}

test("a checkout gets instructions, and flags that disagree are refused", () => {
  const folder = scratchDir();
  expect(turnalIn(folder, ["update"])).toMatchObject({ status: 0, stdout: expect.stringContaining("git pull") });
  expect(turnalIn(folder, ["upgrade", "--stable", "--nightly"]).status).toBe(2);
  expect(turnalIn(folder, ["upgrade", "--check", "--exit-code"]).status).toBe(1);
});

test("an npm install is checked, previewed and upgraded, and changes channel only with consent", async () => {
  const { prefix, run } = await globalInstall();
  const [check, preview, switched] = await Promise.all([
    run("upgrade", "--check", "--exit-code", "--json"),
    run("upgrade", "--nightly", "--dry-run"),
    run("upgrade", "--nightly"),
  ]);
  expect([check.exitCode, preview.exitCode, switched.exitCode]).toEqual([3, 0, 4]);
  expect(JSON.parse(check.stdout)).toMatchObject({ install_source: "npm", channel: "stable", version: "99.0.0" });
  expect(preview.stdout).toContain(`@turnal/cli@${NIGHTLY}`);
  expect(switched.stderr).toContain("which is older");
  expect(existsSync(join(prefix, "bin"))).toBe(false);

  expect((await run("upgrade")).stdout).toContain("Installed turnal 99.0.0");
  expect((await execa(join(prefix, "bin/turnal"))).stdout).toBe("the next release");
});

test("an older release on the same channel is no update", async () => {
  const { run } = await globalInstall("0.0.1");
  expect(await run("upgrade")).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("up to date") });
});

test.runIf(process.platform === "linux")("the notice comes once, on a terminal, and is never waited for", async () => {
  const { registry, server, run, onTerminal, state } = await globalInstall();
  await Promise.all([
    run("version"),
    onTerminal("version --json"),
    onTerminal("codex-hook </dev/null"),
    onTerminal("version", { TURNAL_NO_UPDATE_CHECK: "1" }),
    onTerminal("version", { CI: "true" }),
  ]);
  expect(existsSync(state)).toBe(false);

  // The registry answers only after the command has ended.
  const first = onTerminal("version");
  registry.answers = first;
  await once(server, "request");
  expect(await first).not.toContain("available");
  await waitFor(() => readFileSync(state, "utf8").includes("99.0.0"));
  expect(await onTerminal("version")).toContain("turnal 99.0.0 is available");
  const announced = readFileSync(state, "utf8");
  expect(await onTerminal("version")).not.toContain("available");
  expect([readFileSync(state, "utf8"), registry.requests]).toEqual([announced, 1]);
});
