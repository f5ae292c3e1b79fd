#!/usr/bin/env node
// Starts main.ts from V8's code cache. Compiling is otherwise a third of a command's time, and Node 20 has no cache
// of its own. The cache is code, so it lies in the user's state folder and never in a project.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { userFolders } from "@turnal/workspace/user-folders";

const filename = join(__dirname, "main.cjs");
const folder = join(userFolders().state, "code-cache");
// Each command runs other functions, so each has its own cache.
const cacheFile = join(folder, `${process.argv[2]?.match(/^[a-z-]{1,20}$/)?.[0] ?? "other"}.bin`);
// V8 itself checks only the length of the source.
const key = Buffer.from(`${process.execPath} ${process.version} ${filename} ${statSync(filename).ctimeMs}\n`);

function readCache(): Buffer | undefined {
  try {
    const stored = readFileSync(cacheFile);
    return stored.subarray(0, key.length).equals(key) ? stored.subarray(key.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(): void {
  const temporary = `${cacheFile}.${process.pid}`;
  try {
    const compiled = script.createCachedData();
    if (usableBytes > 0 && compiled.length < usableBytes * 1.02) return;
    // Fails until `init` has made the state folder, and in an agent's sandbox.
    if (!statSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, 0o700);
    writeFileSync(temporary, Buffer.concat([key, compiled]), { flush: true });
    renameSync(temporary, cacheFile);
  } catch {
    if (existsSync(temporary)) rmSync(temporary);
  }
}

const cachedData = readCache();
const script = new Script(`(function (require, __filename) {${readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData,
});
const usableBytes = (!script.cachedDataRejected && cachedData?.length) || 0;
// A run that failed early has compiled too little to keep. A hook adds to its cache after the agent has moved on.
if (usableBytes === 0 || process.argv[2] === "--hook") process.once("exit", (code) => code === 0 && writeCache());
script.runInThisContext()(require, __filename);
