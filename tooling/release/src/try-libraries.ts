// Lints every tarball, then installs the libraries in a project outside the checkout, compiles against them and runs them.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchDir, writeFiles } from "@tooling/testing";
import { execa } from "execa";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { installedPackage, publishablePackages, REPOSITORY, readmeExamples } from "./packages.js";

const manifestOf = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const packages = publishablePackages().map((found) => {
  const { version, exports = {} } = manifestOf(found.folder);
  const tarball = join(REPOSITORY, "release", `${found.name.slice(1).replace("/", "-")}-${version}.tgz`);
  const entries = Object.keys(exports).filter((path) => !/\*|\.json$/.test(path));
  return { ...found, tarball, entries: entries.map((path) => found.name + path.slice(1)) };
});

for (const { name, tarball } of packages) {
  const pack = { tarball: new Uint8Array(readFileSync(tarball)).buffer };
  const { messages, pkg } = await publint({ pack, level: "warning" });
  const problems = messages.map((message) => formatMessage(message, pkg));
  assert.deepEqual(problems, [], `publint on ${name}:\n${problems.join("\n")}`);
}
console.log(`publint passes on ${packages.length} packages`);

const USE = `
import assert from "node:assert/strict";
import { AppError, withLock } from "@turnal/platform";
import { openWorkspace } from "@turnal/workspace";

const answer: number = await withLock("lock", { purpose: "trial" }, () => 42);
assert.equal(answer, 42);
// Packages share one copy of each other.
assert.throws(() => openWorkspace(process.cwd()), AppError);
// @ts-expect-error: types that had decayed to any would allow this.
export const misuse = () => openWorkspace(42);
`;

const libraries = packages.filter(({ isLibrary }) => isLibrary);
const entries = libraries.flatMap((library) => library.entries);
const sqlite = installedPackage("better-sqlite3", join(REPOSITORY, "apps/turnal"));
const project = scratchDir({
  "package.json": JSON.stringify({
    type: "module",
    dependencies: Object.fromEntries(libraries.map(({ name, tarball }) => [name, `file:${tarball}`])),
    devDependencies: { "@types/node": manifestOf(installedPackage("@types/node", REPOSITORY)).version },
    overrides: { "better-sqlite3": manifestOf(sqlite).version },
  }),
  "tsconfig.json": JSON.stringify({
    compilerOptions: {
      strict: true,
      module: "NodeNext",
      target: "ES2023",
      types: ["node"],
      outDir: "out",
      rootDir: ".",
    },
  }),
  "use.ts": USE + entries.map((entry, at) => `export * as entry${at} from "${entry}";\n`).join(""),
});
try {
  await execa("npm", ["install", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"], { cwd: project });
  // Compiling it again would take minutes, and try-installs.ts does that.
  const addon = "build/Release/better_sqlite3.node";
  cpSync(join(sqlite, addon), join(project, "node_modules/better-sqlite3", addon));
  for (const { name } of libraries) writeFiles(project, readmeExamples(name, join(project, "node_modules", name)));

  // Our declarations are checked too, where a missing dependency would show. Other people's are not ours to fix.
  const tsc = { cwd: project, preferLocal: true, localDir: REPOSITORY, reject: false };
  const { stdout } = await execa("tsc", ["--pretty", "false"], tsc);
  const errors = stdout.split("\n").filter((line) => /^(?!\s|$|node_modules\/(?!@turnal|@turritopsis))/.test(line));
  assert.deepEqual(errors, []);
  await execa(process.execPath, ["out/use.js"], { cwd: project, env: { HOME: join(project, "home") } });
  console.log(
    `An outside project compiled against and loaded ${entries.length} entries of ${libraries.length} libraries`,
  );
} finally {
  rmSync(project, { recursive: true, force: true });
}
