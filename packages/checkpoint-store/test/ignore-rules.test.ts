import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, initGit, scratchDir, writeFiles } from "@tooling/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { IgnoreRules } from "../src/surface/ignore-rules.js";
import { config, fullScan, newWorkspace, newWriter, pathsIn } from "./store.js";

const FILES = ["a.log", "b", "ab", "B.LOG", "#x", "!x", "x ", "[a]", "a-b", "é", "*", "b\\"];
const FOLDERS = ["", "a/", "a/a/", "a/c/", "c/", "c/a/", "c/a/c/", "x.log/"];
const PIECES = [
  ...["a", "b", "c", "x", "*", "*", "?", ".log", "*.log", "é", "??", "-", "\\#", "\\!", "\\ ", "\\*", "\\\\", " ", "#"],
  ...[
    "[ab]",
    "[!a]",
    "[^b]",
    "[a-c]",
    "[c-a]",
    "[]a]",
    "[a-]",
    "[[:upper:]]",
    "[[:nope:]]",
    "[",
    "]",
    "\\[a\\]",
    "[\\]a]",
  ],
];
const segment = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom("a", "c", "b", "*", "**", "*.log") },
  {
    weight: 5,
    arbitrary: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join("")),
  },
);
const pattern = fc
  .tuple(
    fc.constantFrom("", "", "!"),
    fc.constantFrom("", "", "/"),
    fc.array(segment, { minLength: 1, maxLength: 3 }),
    fc.constantFrom("", "", "/", " ", "\r"),
  )
  .map(([not, anchor, segments, end]) => not + anchor + segments.join("/") + end)
  // Git's answer for stars that follow a literal prefix has changed between its versions.
  .filter((text) => !/[^/!]\*\*/.test(text));
const ignoreFile = fc.array(pattern, { maxLength: 4 }).map((lines) => `${lines.join("\n")}\n`);

function gitSurface(root) {
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: root });
  return listed
    .toString("latin1")
    .split("\0")
    .filter((path) => path && !path.startsWith(".turnal/"))
    .sort();
}

test("the captured surface is what Git would list, as the rules change", async () => {
  const root = scratchDir(Object.fromEntries(FOLDERS.flatMap((folder) => FILES.map((name) => [folder + name, ""]))));
  git(root, "init", "-q");
  git(root, "add", "a/a/a.log", "c/b");
  const workspace = newWorkspace({}, root);
  const writer = newWriter(workspace, { watch: true });
  const places = [".gitignore", "a/.gitignore", "c/a/.gitignore", ".git/info/exclude"];
  await fc.assert(
    fc.asyncProperty(fc.array(ignoreFile, { minLength: 5, maxLength: 5 }), async (texts) => {
      writeFiles(root, Object.fromEntries(places.map((place, at) => [place, texts[at]])));
      writeFiles(process.env.HOME, { ".config/git/ignore": texts[4] });
      expect(await pathsIn(workspace, await writer.snapshot({ config }))).toEqual(gitSurface(root));
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 120) },
  );
  rmSync(join(process.env.HOME, ".config"), { recursive: true });
});

test("a pattern with many stars is quick on a name that nearly matches", () => {
  const name = "a".repeat(250);
  expect(new IgnoreRules(`${"*a".repeat(40)}*[b]`, false).judge(name, name, false)).toBeUndefined();
  expect(new IgnoreRules(`${"*a".repeat(40)}*[a]`, false).judge(name, name, false)).toBe(true);
});

test("a project in a subfolder of a repository follows that repository's rules", async () => {
  const top = scratchDir({ ".gitignore": "*.log\n/apps/web/out\n", "apps/.gitignore": "web/tmp\n" });
  writeFiles(top, {
    "apps/web/a.ts": "",
    "apps/web/a.log": "",
    "apps/web/out/x": "",
    "apps/web/tmp": "",
    "apps/web/kept.log": "",
  });
  initGit(top);
  git(top, "add", "-f", "apps/web/kept.log");
  const workspace = newWorkspace({}, join(top, "apps/web"));
  expect(await pathsIn(workspace, await fullScan(workspace))).toEqual(["a.ts", "kept.log"]);
});

test("a project inside a repository that ignores everything is captured all the same", async () => {
  const top = scratchDir({ ".gitignore": "*\n", "project/a.ts": "" });
  git(top, "init", "-q");
  const workspace = newWorkspace({}, join(top, "project"));
  expect(await pathsIn(workspace, await fullScan(workspace))).toEqual(["a.ts"]);
});

test("core.excludesFile is followed when it is set later", async () => {
  const workspace = newWorkspace({ "a.tmp": "", "a.ts": "" });
  initGit(workspace.root);
  writeFiles(workspace.root, { "b.tmp": "" });
  const writer = newWriter(workspace);
  await writer.snapshot({ config });
  mkdirSync(join(process.env.HOME, "rules"));
  writeFileSync(join(process.env.HOME, "rules/ignore"), "*.tmp\n");
  git(workspace.root, "config", "core.excludesFile", "~/rules/ignore");
  expect(await pathsIn(workspace, await writer.snapshot({ config }))).toEqual(["a.tmp", "a.ts"]);
});

test("secrets are denied and listed, while examples and source are captured", async () => {
  const denied = [".env", "api/.env.local", "credentials.json", ".ssh/id_rsa", "tls/server.pem"];
  const captured = [".env.example", ".ssh/id_rsa.pub", "credentials/index.ts", "src/credentials.ts"];
  const workspace = newWorkspace(Object.fromEntries([...denied, ...captured].map((path) => [path, "x"])));
  const snapshot = await fullScan(workspace);
  expect(await pathsIn(workspace, snapshot)).toEqual(captured);
  expect(snapshot.manifest.skipped).toEqual(new Map(denied.map((path) => [path, "denied"])));
});
