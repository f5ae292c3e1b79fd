import { mkdirSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchDir, writeFiles } from "@tooling/testing";
import { expect, test } from "vitest";
import { createStore, exportMarkdown, locateDataFile, starterDocument, viewCurrent } from "../src/index.js";
import { asFile, HANDOFF_REVISION, sampleDocument, sampleStore } from "./sample-store.js";

const CLEAN = asFile(sampleDocument());

test("M3: one rule finds the store from a subfolder, a relative path, a folder and ~", () => {
  const { root, path } = sampleStore();
  const deep = join(root, "a/b");
  mkdirSync(deep, { recursive: true });
  for (const data of [undefined, relative(deep, path("stages.json")), root, path("")]) {
    expect(locateDataFile({ cwd: deep, data })).toBe(path("stages.json"));
  }
  writeFiles(homedir(), { "kb/stages.json": CLEAN });
  expect(locateDataFile({ cwd: "/", data: "~/kb/stages.json" })).toBe(join(homedir(), "kb/stages.json"));
});

test("M3: with no store it says so and creates nothing", () => {
  const empty = scratchDir();
  expect(() => locateDataFile({ cwd: empty })).toThrow(/No .turritopsis\/stages.json was found/);
  expect(() => locateDataFile({ cwd: sampleStore().root, data: join(empty, "x.json") })).toThrow(/no Stage store at/);
  expect(readdirSync(empty)).toEqual([]);
});

test("a store that was deleted under a running process is not made again", async () => {
  const { store, root, path } = sampleStore();
  rmSync(path(""), { recursive: true });
  await expect(store.update({ stageId: "project.handoff", body: "x" })).rejects.toThrow(/no Stage store/);
  expect(readdirSync(root)).toEqual([]);
});

test("a byte-order mark and CRLF change nothing", () => {
  const { store } = sampleStore(`\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`);
  expect(store.read().stage("project.handoff").revision).toBe(HANDOFF_REVISION);
});

test("every edit on disk is seen at once, even one of the same size with its time put back", async () => {
  const { store, path } = sampleStore();
  for (let round = 100; round < 200; round++) {
    writeFileSync(path("stages.json"), CLEAN.replace("Tag it", `Tag${round}`));
    expect(store.read().stage("project.deploy").body).toContain(`Tag${round}`);
  }
  await sleep(80);
  const settled = store.read();
  expect(store.read()).toBe(settled);
  const { atime, mtime } = statSync(path("stages.json"));
  writeFileSync(path("stages.json"), CLEAN);
  utimesSync(path("stages.json"), atime, mtime);
  expect(store.read().stage("project.deploy").body).toContain("Tag it");
  expect(store.read().stage("project.handoff")).toBe(settled.stage("project.handoff"));

  writeFileSync(path("swap"), CLEAN.replace("Tag it", "Tag at"));
  renameSync(path("swap"), path("stages.json"));
  expect(store.read().stage("project.deploy").body).toContain("Tag at");
});

test.each([
  ["a missing comma", CLEAN.replace('"Sample",', '"Sample"'), /comma expected at line 3, column 3/, /git restore/],
  [
    "merge markers",
    CLEAN.replace('  "version": 1,', '<<<<<<< HEAD\n  "version": 2,\n=======\n>>>>>>> b'),
    /markers at line 4/,
    /git checkout --merge/,
  ],
  ["an empty file", "", /file is empty/, /git restore/],
  ["a cut file", CLEAN.slice(0, 200), /at line \d+/, /git restore/],
  ["another JSON file", '{"name": "x"}', /needs a "currents" array/, /not changed/],
  ["a body that is not text", CLEAN.replace(/"# Deploy.*"/, "[1]"), /"body" of project.deploy/, /not changed/],
  ["endless nesting", `{"currents":[],"x":${"[".repeat(1e5)}${"]".repeat(1e5)}}`, /nests deeper/, /not changed/],
  ["Latin-1", Buffer.from(CLEAN.replace("Sample", "Café"), "latin1"), /not UTF-8/, /Save it as UTF-8/],
])("M2: %s gives the place and a way out, and is never overwritten", async (_name, content, message, hint) => {
  const { store, path, onDisk } = sampleStore();
  store.read();
  writeFileSync(path("stages.json"), content);
  const error = { message: expect.stringMatching(message), hint: expect.stringMatching(hint) };
  expect(() => store.read()).toThrow(expect.objectContaining(error));
  await expect(store.update({ stageId: "project.handoff", body: "x" })).rejects.toMatchObject(error);
  expect(onDisk()).toBe(content.toString());
  writeFileSync(path("stages.json"), CLEAN);
  expect(store.read().stages.size).toBe(2);
});

test("init --force is the one way to replace a damaged store, and keeps it as a backup", async () => {
  const { path, onDisk } = sampleStore("{ broken");
  const store = await createStore(path("stages.json"), starterDocument({ name: "New" }), { force: true });
  expect(store.read().title).toBe("New");
  expect(onDisk(`backups/${readdirSync(path("backups"))[0]}`)).toBe("{ broken");
});

test("hand-written stores are read leniently, and the first of two equal ids wins", () => {
  const stages = [
    { id: "any id/界", body: null },
    { id: "x", title: "First", body: "1" },
    { id: "x", body: "2" },
  ];
  const snapshot = sampleStore(asFile({ currents: [{ id: "c", stages }, { id: "bare" }] })).store.read();
  expect(viewCurrent(snapshot, "c").stages).toMatchObject([{ stage_id: "any id/界", empty: true }, { title: "First" }]);
  expect(exportMarkdown(snapshot)).toBe(
    "# Turritopsis\n\n## c\n\n<!-- Stage: any id/界 -->\n\n### \n\n[Empty Stage]\n\n<!-- Stage: x -->\n\n1\n\n## bare\n",
  );
});

test("an unknown id suggests near ones", () => {
  const snapshot = sampleStore().store.read();
  const near = (message, hint) => expect.objectContaining({ message, hint });
  expect(() => snapshot.stage("project.handof")).toThrow(
    near("Unknown stage: project.handof", "Did you mean project.handoff?"),
  );
  expect(() => snapshot.current("porject")).toThrow(near("Unknown current: porject", "Did you mean project?"));
});
