import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { git, readTree, scratchDir } from "@tooling/testing";

import { describe, expect, test } from "vitest";
import { readJournal } from "../src/index.js";
import { keptOf, newScene } from "./scene.js";

const read = (scene, path) => fs.readFileSync(scene.path(path), "utf8");

describe("what no checkpoint holds is never destroyed", () => {
  test("a folder that was ignored and filled after the target", async () => {
    const scene = newScene({ "a.txt": "one", ".gitignore": "" });
    const before = await scene.save();
    scene.write({ ".gitignore": "data/\n", "data/rows.csv": "precious", "a.txt": "two" });
    await scene.rollback(before);
    expect([read(scene, "data/rows.csv"), read(scene, "a.txt"), read(scene, ".gitignore")]).toEqual([
      "precious",
      "one",
      "",
    ]);
  });

  test("a file that was ignored, too large or denied at the target, or is now", async () => {
    const scene = newScene({
      ".gitignore": "was-ignored\n",
      "was-ignored": "1",
      "was-large": "x".repeat(2000),
      "now-ignored": "1",
      "now-large": "1",
      "now-denied": "1",
    });
    const settings = (globs) => ({
      ".turnal/config.toml": `[snapshot]\nmax_file_mb = 0.001\n[secrets]\nsnapshot_deny_globs = ${globs}`,
    });
    scene.write({ ...settings('["was-denied"]'), "was-denied": "1" });
    const before = await scene.save();
    scene.write({
      ...settings('["now-denied"]'),
      ".gitignore": "now-ignored\n",
      "was-large": "2",
      "now-ignored": "2",
      "now-large": "y".repeat(2000),
      "now-denied": "2",
    });
    const { ".gitignore": _, ...untouched } = scene.tree();
    const { plan } = await scene.rollback(before);
    expect(scene.tree()).toMatchObject(untouched);
    const [then, now] = ["not-captured-then", "not-captured-now"];
    expect(keptOf(plan)).toEqual({
      "was-ignored": then,
      "was-large": then,
      "was-denied": then,
      "now-ignored": now,
      "now-large": now,
      "now-denied": "denied",
    });
  });

  test("a folder with ignored files, where the target has a file", async () => {
    const scene = newScene({ build: "a script", ".gitignore": "*.o\n" });
    const before = await scene.save();
    fs.rmSync(scene.path("build"));
    scene.write({ "build/a.o": "object", "build/a.c": "source" });
    const present = scene.tree();
    expect(keptOf(await scene.preview(before))).toEqual({ build: "blocked" });
    await scene.rollback(before);
    expect(scene.tree()).toEqual(present);
  });

  test("an empty folder and a FIFO, also where the target has files", async () => {
    const scene = newScene({ pipe: "a file", "dir/a": "" });
    const before = await scene.save();
    for (const path of ["pipe", "dir"]) fs.rmSync(scene.path(path), { recursive: true });
    execFileSync("mkfifo", ["pipe", "dir", "other"], { cwd: scene.root });
    fs.mkdirSync(scene.path("empty"));
    expect(keptOf((await scene.rollback(before)).plan)).toEqual({ pipe: "blocked", "dir/a": "blocked" });
    expect(scene.tree()).toEqual({ pipe: "special", dir: "special", other: "special" });
    expect(fs.existsSync(scene.path("empty"))).toBe(true);
  });

  test("a file that changes after the safety checkpoint", async () => {
    const scene = newScene({ a: "1", b: "1" });
    const before = await scene.save();
    scene.write({ a: "2", b: "2" });
    const onProgress = ({ step }) => step === "file" && scene.write({ b: "3" });
    await expect(scene.rollback(before, { onProgress })).rejects.toThrow(
      /b changed during the restore[^$]*1 of 2 files were restored/,
    );
    expect([read(scene, "b"), Object.keys(scene.tree())]).toEqual(["3", ["a", "b"]]);
    await expect(scene.rollback(before)).rejects.toThrow(/was interrupted/);
  });

  test("anything, if an object that the restore needs is damaged", async () => {
    const scene = newScene({ a: "old a", b: "old b" });
    const before = await scene.save();
    const blob = git(scene.root, "hash-object", "b").trim();
    scene.write({ a: "new a", b: "new b" });
    fs.rmSync(scene.path(`.turnal/git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
    await expect(scene.rollback(before)).rejects.toThrow(/missing from the store/);
    expect([read(scene, "a"), readJournal(scene.workspace)]).toEqual(["new a", undefined]);
  });

  test("the knowledge store, hook files and a new nested repository", async () => {
    const scene = newScene({ ".turritopsis/stages.json": "1", "hooks.json": "1" });
    const before = await scene.save();
    scene.write({ ".turritopsis/stages.json": "2", "hooks.json": "2", "clone/a": "" });
    git(scene.path("clone"), "init", "-q");
    const present = scene.tree();
    await scene.rollback(before, { protectedPaths: ["hooks.json"] });
    expect(scene.tree()).toEqual(present);
  });
});

describe("named paths", () => {
  test("only they are restored, and they are literal", async () => {
    const names = ["app/[id]/page.ts", "app/i/page.ts", "-rf", " x", "*", "报告.txt"];
    const scene = newScene(Object.fromEntries(names.map((name) => [name, "1"])));
    const before = await scene.save();
    scene.write(Object.fromEntries(names.map((name) => [name, "2"])));
    await scene.rollback(before, { paths: ["app/[id]", "*", "报告.txt"] });
    expect(names.map((name) => read(scene, name))).toEqual(["1", "2", "2", "2", "1", "1"]);
    await expect(scene.rollback(before, { paths: ["typo"] })).rejects.toThrow(/typo/);
  });

  test("one that is ignored or protected is restored anyway, and the undo brings it back", async () => {
    const scene = newScene({ "out.txt": "1", ".turritopsis/stages.json": "1" });
    const before = await scene.save();
    scene.write({ ".gitignore": "out.txt\n", "out.txt": "2", ".turritopsis/stages.json": "2" });
    const present = scene.tree();
    const { safety } = await scene.rollback(before, { paths: ["out.txt", ".turritopsis"] });
    expect([read(scene, "out.txt"), read(scene, ".turritopsis/stages.json")]).toEqual(["1", "1"]);
    await scene.rollback(safety.commit);
    expect(scene.tree()).toEqual(present);
  });
});

test("a folder that has become a link is replaced, and nothing is written through it", async () => {
  const scene = newScene({ "src/a.ts": "ours" });
  const outside = scratchDir({ "a.ts": "theirs" });
  const [before, expected, theirs] = [await scene.save(), scene.tree(), readTree(outside)];
  for (const ignored of [false, true]) {
    fs.rmSync(scene.path("src"), { recursive: true });
    fs.symlinkSync(outside, scene.path("src"));
    if (ignored) scene.write({ ".gitignore": "src\n" });
    const { plan } = await scene.rollback(before);
    expect(readTree(outside)).toEqual(theirs);
    if (ignored) expect(keptOf(plan)).toEqual({ "src/a.ts": "blocked" });
    else expect(scene.tree()).toEqual(expected);
  }
});

test("only what differs is written, and private files and folders stay private", async () => {
  const scene = newScene({ same: "1", README: "1", "private/key.txt": "1" });
  fs.chmodSync(scene.path("private/key.txt"), 0o600);
  fs.chmodSync(scene.path("private"), 0o700);
  fs.mkdirSync(scene.path("was-empty"));
  const [before, expected, { ino, ctimeMs }] = [await scene.save(), scene.tree(), fs.statSync(scene.path("same"))];
  fs.renameSync(scene.path("README"), scene.path("Readme"));
  fs.rmSync(scene.path("private"), { recursive: true });
  scene.write({ "was-empty/a": "", "new/deep/b": "" });
  await scene.rollback(before);
  expect(scene.tree()).toEqual(expected);
  expect(fs.statSync(scene.path("same"))).toMatchObject({ ino, ctimeMs });
  expect(fs.statSync(scene.path("private")).mode & 0o777).toBe(0o700);
  expect(["was-empty", "new"].map((folder) => fs.existsSync(join(scene.root, folder)))).toEqual([true, false]);
});
