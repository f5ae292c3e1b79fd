import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchDir, writeFiles } from "@tooling/testing";
import { execa } from "execa";
import { expect, test } from "vitest";
import { publishablePackages, REPOSITORY, readmeExamples } from "../src/packages.js";

test("every package has a README, and each library's examples compile against its built types", async () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "NodeNext",
    target: "ES2023",
    types: ["node"],
    skipLibCheck: true,
  };
  const consumer = scratchDir({
    "package.json": '{"type":"module"}',
    "tsconfig.json": JSON.stringify({ compilerOptions }),
  });
  const install = (name, folder) => {
    mkdirSync(dirname(join(consumer, "node_modules", name)), { recursive: true });
    symlinkSync(folder, join(consumer, "node_modules", name), "junction");
  };
  install("@types/node", join(REPOSITORY, "node_modules/@types/node"));
  for (const { name, folder, isLibrary } of publishablePackages()) {
    install(name, folder);
    const examples = readmeExamples(name, folder);
    if (isLibrary) expect(examples, name).not.toEqual({});
    writeFiles(consumer, examples);
  }
  const { all, exitCode } = await execa("tsc", ["-p", consumer], {
    preferLocal: true,
    localDir: REPOSITORY,
    all: true,
    reject: false,
  });
  expect([all, exitCode]).toEqual(["", 0]);
});
