import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir, waitFor } from "@tooling/testing";
import { expect, test } from "vitest";
import { supervise } from "../src/index.js";

const shell = (script, options = {}) => supervise("sh", ["-c", script], { cwd: scratchDir(), ...options });
const isAlive = (pid) => /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim());

test("a program's descendants end with it", async () => {
  const result = await shell("sleep 60 & echo $!; echo oops >&2; exit 4");
  expect(result).toMatchObject({ ending: "exited", exitCode: 4, stderr: { text: "oops\n", truncated: false } });
  await waitFor(() => !isAlive(result.stdout.text.trim()));
});

test("a timeout ends a tree that ignores SIGTERM", async () => {
  const result = await shell("trap '' TERM; sleep 60 & echo $!; wait", { timeoutMs: 500 });
  expect(result).toMatchObject({ ending: "timed-out", exitCode: undefined });
  await waitFor(() => !isAlive(result.stdout.text.trim()));
});

test("a signal ends the tree", async () => {
  const [cwd, controller] = [scratchDir(), new AbortController()];
  const running = shell("sleep 60 & echo $! > p; mv p pid; wait", { cwd, signal: controller.signal });
  await waitFor(() => existsSync(join(cwd, "pid")));
  controller.abort();
  expect((await running).ending).toBe("aborted");
  await waitFor(() => !isAlive(readFileSync(join(cwd, "pid"), "utf8").trim()));
});

test("a detached descendant that holds the output does not block", async () => {
  const program = `const child = require("child_process").spawn("sleep", ["50"], { detached: true, stdio: "inherit" });
    console.log(child.pid); child.unref()`;
  const { stdout, exitCode } = await supervise(process.execPath, ["-e", program], { cwd: scratchDir() });
  expect([exitCode, isAlive(stdout.text.trim())]).toEqual([0, true]);
  process.kill(Number(stdout.text));
});

test("each stream keeps its first mebibyte, and its end", async () => {
  const { stdout, stderr } = await shell("head -c 3000000 /dev/zero | tr '\\0' x; echo END; echo short >&2");
  expect([stdout.text.length, stdout.truncated, stderr.truncated]).toEqual([1 << 20, true, false]);
  expect(stdout.tail).toMatch(/xEND\n$/);
});

test("a program that cannot start is a result, and arguments meet no shell", async () => {
  const cwd = scratchDir({ plain: "" });
  expect(await supervise("no-such-program", [], { cwd })).toMatchObject({
    launchError: "no-such-program was not found",
  });
  expect(await supervise("./plain", [], { cwd })).toMatchObject({ ending: "not-started" });
  expect((await supervise("echo", ["$HOME", "*"], { cwd })).stdout.text).toBe("$HOME *\n");
});
