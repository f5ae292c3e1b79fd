import { spawn } from "node:child_process";
import { once } from "node:events";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@tooling/testing";
import { expect, onTestFinished, test } from "vitest";
import { acquireLock, tryLock, withLock } from "../src/index.js";

async function holdInChild(path) {
  const library = new URL("../dist/index.js", import.meta.url).href;
  const program = `(await import("${library}")).tryLock(process.argv[1], "holding"); console.log("held"); setInterval(() => {}, 1000)`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program, path]);
  onTestFinished(() => child.kill("SIGKILL"));
  await once(child.stdout, "data");
  return child;
}

test("a live holder keeps the lock however old it looks, and the timeout names it", async () => {
  const path = join(scratchDir(), "lock");
  const child = await holdInChild(path);
  utimesSync(path, 0, 0);
  await expect(acquireLock(path, { purpose: "test", timeoutMs: 50 })).rejects.toThrow(`process ${child.pid} (holding)`);
});

test("the lock dies with its holder", async () => {
  const path = join(scratchDir(), "lock");
  const child = await holdInChild(path);
  expect(tryLock(path, "test")).toBeUndefined();
  child.kill("SIGKILL");
  expect(await withLock(path, { purpose: "test" }, () => "taken")).toBe("taken");
});

test("callers in one process exclude each other, and a failure releases the lock", async () => {
  const path = join(scratchDir(), "deep/lock");
  const work = () => {
    expect(tryLock(path, "second")).toBeUndefined();
    throw new Error("failed inside");
  };
  await expect(withLock(path, { purpose: "first" }, work)).rejects.toThrow("failed inside");
  expect(tryLock(path, "third")).toBeDefined();
});
