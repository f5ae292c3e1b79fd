import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs, {
  chmodSync,
  mkdirSync,
  readdirSync,
  rmSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { git, initGit, readTree, writeFiles } from "@tooling/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { CheckpointWriter, changedFiles, listFiles, packObjects, readCheckpoint, readObjects } from "../src/index.js";
import { config, fullScan, newWorkspace, newWriter, pathsIn } from "./store.js";

const many = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`d${at % 7}/f${at}`, `file ${at}\n`]));
const inStore = (workspace, ...args) => git(workspace.root, "--git-dir", workspace.layout.git, ...args);

/** Lets a test see, or interfere with, the product's real calls of one `node:fs` function. */
function spyOnFs(name, before = () => {}) {
  const real = fs[name];
  const spy = vi.spyOn(fs, name).mockImplementation((...args) => {
    before(String(args[0]));
    return real(...args);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return () => spy.mock.calls.map(([path]) => String(path));
}

test.each([3, 300])(
  "a tree of %i files is the one that Git writes, and passes fsck before and after packing",
  async (count) => {
    const large = { "random.bin": randomBytes(3e6), "text.txt": "some text\n".repeat(400_000) };
    const workspace = newWorkspace({ ...many(count), ...large, "a.b": "", "a/b": "", a0: "", "run.sh": "" });
    const { root } = workspace;
    chmodSync(join(root, "run.sh"), 0o755);
    symlinkSync("/nowhere", join(root, "link"));
    writeFileSync(Buffer.concat([Buffer.from(`${root}/`), Buffer.from([0xff, 0xfe])]), "not UTF-8");
    const writer = newWriter(workspace);
    const snapshot = await writer.snapshot({ config });
    const { commit, ref } = writer.commit(snapshot, { sessionId: "s", subject: "Test" });
    initGit(root);
    expect(snapshot.tree).toBe(git(root, "rev-parse", "HEAD^{tree}").trim());
    expect(inStore(workspace, "rev-parse", ref).trim()).toBe(commit);
    expect(inStore(workspace, "fsck", "--full", "--strict")).toBe("");
    await packObjects(workspace, config);
    expect(inStore(workspace, "count-objects")).toMatch(/^0 objects/);
    expect(inStore(workspace, "fsck", "--full", "--strict")).toBe("");
  },
);

test("attributes and filters change no byte", async () => {
  const files = {
    ".gitattributes": "* text=auto filter=upper ident\n",
    "crlf.txt": "a\r\n$Id: x $\r\n",
    "gbk.txt": Buffer.from([0xc4, 0xe3]),
  };
  const workspace = newWorkspace(files);
  git(workspace.root, "init", "-q");
  git(workspace.root, "config", "filter.upper.clean", "tr a-z A-Z");
  git(workspace.root, "config", "core.autocrlf", "true");
  const stored = await listFiles(workspace, await fullScan(workspace));
  const blobs = await readObjects(
    workspace,
    Object.keys(files).map((path) => stored.get(path).blob),
  );
  expect(blobs).toEqual(Object.values(files).map((content) => Buffer.from(content)));
});

test("another process reads only what changed, and never enters an ignored folder", async () => {
  const workspace = newWorkspace({ ...many(50), ".gitignore": "node_modules/\n", "node_modules/x/y.js": "" });
  await sleep(30);
  const first = new CheckpointWriter(workspace);
  await first.snapshot({ config });
  await first.close();
  writeFiles(workspace.root, { "d1/f1": "changed" });
  const [opened, listed, looked] = ["openSync", "readdirSync", "lstatSync"].map((name) => spyOnFs(name));
  const { tree } = await newWriter(workspace).snapshot({ config });
  const inProject = (paths) => paths.filter((path) => path.startsWith(workspace.root) && !path.includes(".turnal"));
  expect(inProject(opened())).toEqual([join(workspace.root, "d1/f1")]);
  expect(inProject([...listed(), ...looked()]).filter((path) => path.includes("node_modules/"))).toEqual([]);
  expect(tree).toBe((await fullScan(workspace)).tree);
});

test("a same-size edit is seen within one clock tick, and with its time put back", async () => {
  const workspace = newWorkspace();
  const writer = newWriter(workspace);
  const trees = new Set();
  for (let round = 100; round < 200; round++) {
    writeFileSync(join(workspace.root, "a"), String(round));
    utimesSync(join(workspace.root, "a"), 1000.5, 1000.5);
    trees.add((await writer.snapshot({ config })).tree);
  }
  expect(trees.size).toBe(100);
});

test("a file that vanishes between listing and reading is simply absent", async () => {
  const workspace = newWorkspace({ stays: "a", goes: "b" });
  spyOnFs("openSync", (path) => path.endsWith("/goes") && rmSync(path));
  const snapshot = await fullScan(workspace);
  expect([await pathsIn(workspace, snapshot), snapshot.manifest.skipped.size]).toEqual([["stays"], 0]);
});

test("what cannot be captured is listed, and never reads as deleted", async () => {
  const workspace = newWorkspace({ data: "small", gone: "x" });
  const writer = newWriter(workspace);
  const before = await writer.snapshot({ config });
  truncateSync(join(workspace.root, "data"), 10e9);
  rmSync(join(workspace.root, "gone"));
  execFileSync("mkfifo", [join(workspace.root, "fifo")]);
  const after = await writer.snapshot({ config });
  expect(Object.fromEntries(after.manifest.skipped)).toEqual({ data: "too-large", fifo: "special" });
  expect(await changedFiles(workspace, { from: before, to: after })).toMatchObject({
    files: [{ status: "D", path: "gone" }],
    uncaptured: ["data"],
  });
});

test("nested repositories give their working files and keep their .git untouched", async () => {
  const workspace = newWorkspace({ "fresh/a": "", "module/b": "", "module/.git": "gitdir: ../.git/modules/module\n" });
  git(join(workspace.root, "fresh"), "init", "-q");
  const before = readTree(workspace.root, [".turnal"]);
  const snapshot = await fullScan(workspace);
  expect(await pathsIn(workspace, snapshot)).toEqual(["fresh/a", "module/b"]);
  expect(snapshot.manifest.repositories).toEqual(new Set(["fresh", "module"]));
  expect(readTree(workspace.root, [".turnal"])).toEqual(before);
});

test("stock garbage collection keeps checkpoints and manifests, and what it prunes is stored again", async () => {
  const workspace = newWorkspace({ a: "kept" });
  chmodSync(join(workspace.root, "a"), 0o600);
  const writer = newWriter(workspace);
  const commit = async () =>
    writer.commit(await writer.snapshot({ config }), { sessionId: "s", subject: "Test" }).commit;
  const first = await commit();
  writeFiles(workspace.root, { b: "seen, but in no commit" });
  await sleep(30);
  await writer.snapshot({ config });
  await writer.saveCache();
  inStore(workspace, "gc", "-q", "--prune=now");
  const second = await commit();
  expect((await readCheckpoint(workspace, first)).manifest.modes).toEqual(new Map([["a", 0o600]]));
  expect(inStore(workspace, "rev-parse", `${second}^`).trim()).toBe(first);
  expect(inStore(workspace, "fsck", "--full")).toBe("");
});

test("a damaged stat cache is passed over", async () => {
  const workspace = newWorkspace(many(20));
  const first = new CheckpointWriter(workspace);
  const { tree } = await first.snapshot({ config });
  await first.close();
  const cache = fs.readFileSync(workspace.layout.statCache);
  for (const damaged of [cache.subarray(0, 100), cache.with(-200, cache.at(-200) ^ 1), ""]) {
    writeFileSync(workspace.layout.statCache, damaged);
    expect((await new CheckpointWriter(workspace).snapshot({ config })).tree).toBe(tree);
  }
});

test("a snapshot that is stopped keeps what it read, and killed ones leave no files for long", async () => {
  const workspace = newWorkspace(many(1500));
  const objects = join(workspace.layout.git, "objects");
  writeFileSync(join(objects, "tmp_4194303_1_1"), "left by a dead process");
  await sleep(30);
  const first = new CheckpointWriter(workspace);
  let closed;
  const onProgress = () => {
    closed ??= first.close();
  };
  await expect(first.snapshot({ config, onProgress })).rejects.toThrow(/stopped/);
  await closed;
  let total;
  const resumed = await newWriter(workspace).snapshot({ config, onProgress: (progress) => ({ total } = progress) });
  expect(total).toBeLessThan(1500);
  expect(resumed.tree).toBe((await fullScan(workspace)).tree);
  expect(readdirSync(objects).filter((name) => name.startsWith("tmp"))).toEqual([]);
});

test("the project's branch, HEAD and dirtiness follow its changes, and none of its programs run", async () => {
  const workspace = newWorkspace({ a: "one", ".gitattributes": "* filter=spy\n" });
  const { root } = workspace;
  initGit(root);
  const writer = newWriter(workspace);
  const status = async () => (await writer.snapshot({ config, withProjectStatus: true })).projectStatus;
  const head = () => git(root, "rev-parse", "HEAD").trim();
  expect(await status()).toEqual({ exists: true, dirty: false, branch: "main", head: head() });
  writeFiles(root, { a: "two" });
  expect((await status()).dirty).toBe(true);
  git(root, "commit", "-qam", "Two");
  git(root, "checkout", "-q", "--detach");
  for (const key of ["filter.spy.clean", "core.fsmonitor"]) git(root, "config", key, "touch ran; cat");
  writeFiles(root, { a: "2wo" });
  mkdirSync(join(root, "empty"));
  expect(await status()).toEqual({ exists: true, dirty: true, head: head() });
  writeFiles(root, { a: "two" });
  expect((await status()).dirty).toBe(false);
  expect(fs.existsSync(join(root, "ran"))).toBe(false);
});
