import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchDir } from "@tooling/testing";
import { execa } from "execa";

export const CLI = fileURLToPath(new URL("../dist/turritopsis.js", import.meta.url));

export function cliIn(root, defaults = {}) {
  const run = (args, options = {}) =>
    execa(process.execPath, [CLI, ...args], { cwd: root, reject: false, ...defaults, ...options });
  /** The printed JSON of a command that must succeed. */
  const json = async (...args) => JSON.parse((await run(args, { reject: true })).stdout);
  const write = (id, input, ...more) =>
    run(["update-stage", id, "--body-file", "-", "--expected-revision", "", "--actor", "test", ...more], {
      input,
      reject: true,
    });
  return { root, run, json, write, read: (path) => readFileSync(join(root, path), "utf8") };
}

export function project(files = {}) {
  const stages = [
    { id: "project.handoff", title: "Handoff", body: "# Handoff\n\nStatus: current\n" },
    { id: "project.deploy", title: "Deploy", body: "Tag it.\n" },
  ];
  const document = {
    title: "Sample",
    subtitle: "A test",
    version: 1,
    currents: [{ id: "project", name: "Project", blurb: "All of it", stages }],
  };
  return cliIn(scratchDir({ ".turritopsis/stages.json": `${JSON.stringify(document, null, 2)}\n`, ...files }));
}
