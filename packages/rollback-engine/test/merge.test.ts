import { chmodSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { RecordedProject } from "@tooling/recorded-project";
import { git, readTree } from "@tooling/testing";
import { expect, test } from "vitest";
import { mergeIntoWorkspace, previewMerge, recover, rollback } from "../src/index.js";

const lines = (...changed) =>
  Array.from({ length: 12 }, (_, at) => `${changed.includes(at) ? "changed" : "line"} ${at}\n`).join("");

/** Records a change, makes later edits, and gives the request that takes the change back. */
async function changed(start, change, later = {}) {
  const project = await RecordedProject.create(start);
  const to = await project.save();
  project.write(change);
  const from = await project.save();
  project.write(later);
  const request = { steps: [{ from, to }], source: { merge: "revert", name: "a change" } };
  const run = (work, more) => project.recorder.withLock("test", (store) => work(store, { ...request, ...more }));
  return { project, run };
}

test("a merge keeps other edits, leaves a sound repository and can be undone", async () => {
  const { project, run } = await changed(
    { "src/a.txt": lines(), "gone/deep/b.txt": "b\n", "报告.txt": "x\n" },
    { "src/a.txt": lines(1), gone: null, "new/c.txt": "c\n", "报告.txt": "y\n" },
    { "src/a.txt": lines(1, 10), "mine.txt": "mine\n" },
  );
  chmodSync(join(project.root, "src/a.txt"), 0o600);
  const before = readTree(project.root);
  expect((await run(previewMerge)).plan.changes).toHaveLength(4);
  expect(readTree(project.root)).toEqual(before);

  const { safety } = await run(mergeIntoWorkspace);
  expect(["src/a.txt", "gone/deep/b.txt", "报告.txt", "mine.txt"].map((path) => project.read(path))).toEqual([
    lines(10),
    "b\n",
    "x\n",
    "mine\n",
  ]);
  expect(statSync(join(project.root, "src/a.txt")).mode & 0o777).toBe(0o600);
  expect(existsSync(join(project.root, "new"))).toBe(false);
  git(project.root, "--git-dir=.turnal/git", "fsck", "--strict");
  await run(rollback, { target: { commit: safety.commit, name: "undo" } });
  expect(readTree(project.root)).toEqual(before);
});

test("any conflict changes nothing, unless markers are asked for", async () => {
  const { project, run } = await changed(
    { text: lines(), image: "\0a", edited: "1\n", clean: "1\n", spot: "file\n" },
    { text: lines(3), image: "\0b", edited: "2\n", clean: "2\n", made: "made\n", spot: null },
    { text: lines(3).replace("changed", "mine"), image: "\0c", edited: null, made: "and edited\n", "spot/in": "x" },
  );
  const before = readTree(project.root);
  const error = await run(mergeIntoWorkspace).catch((thrown) => thrown);
  expect(Object.fromEntries(error.details.conflicts.map(({ path, kind }) => [path, kind]))).toEqual({
    text: "content",
    image: "binary",
    edited: "deleted",
    made: "changed",
    spot: "blocked",
  });
  expect(readTree(project.root)).toEqual(before);

  const { conflicts } = await run(mergeIntoWorkspace, { conflictMarkers: true });
  expect(conflicts.find(({ path }) => path === "text").hunks[0].line).toBe(4);
  expect(project.read("text")).toContain("<<<<<<< workspace\nmine 3\n=======\nline 3\n>>>>>>> revert of a change\n");
  expect(["clean", "made", "image"].map((path) => project.read(path))).toEqual(["1\n", "and edited\n", "\0c"]);
});

test("a merge follows a later rename, and carries later edits back through its own", async () => {
  const other = (...changed) => lines(...changed).replaceAll("line", "another row");
  const { project, run } = await changed(
    { a: lines(), old: other() },
    { a: lines(1), old: null, renamed: other() },
    { a: null, b: lines(1, 9), renamed: other(5) },
  );
  await run(mergeIntoWorkspace);
  expect(Object.keys(readTree(project.root)).sort()).toEqual(["b", "old"]);
  expect([project.read("b"), project.read("old")]).toEqual([lines(9), other(5)]);
});

test("a file that one side did not capture is neither deleted nor brought back", async () => {
  const { project, run } = await changed(
    { ".gitignore": "data/\n", "data/set.csv": "precious\n", ".turritopsis/stages.json": "1" },
    { ".gitignore": "", ".turritopsis/stages.json": "2" },
  );
  const { plan } = await run(mergeIntoWorkspace);
  expect(plan.kept.map(({ reason }) => reason).sort()).toEqual(["not-captured-then", "protected"]);
  expect([project.read("data/set.csv"), project.read(".gitignore")]).toEqual(["precious\n", "data/\n"]);
});

test("an interrupted merge is resumed from its journal", async () => {
  const { project, run } = await changed({ a: lines(), b: lines() }, { a: lines(1), b: lines(1) }, { b: lines(1, 9) });
  const onProgress = ({ step }) => {
    if (step === "file") throw new Error("The disk is gone.");
  };
  await expect(run(mergeIntoWorkspace, { onProgress })).rejects.toThrow("The revert stopped");
  git(project.root, "--git-dir=.turnal/git", "gc", "-q", "--prune=now");
  await run((store) => recover(store, "resume"));
  expect([project.read("a"), project.read("b")]).toEqual([lines(), lines(9)]);
});
