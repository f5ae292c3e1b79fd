import { spawnSync } from "node:child_process";
import { scratchDir } from "@tooling/testing";
import { expect, test } from "vitest";
import { hookLine, removalEdits } from "../src/index.js";

const line = hookLine({ command: "turnal", adapter: "claude-code", projectVariable: "CLAUDE_PROJECT_DIR" });

test.each([
  ["is not installed", {}],
  ["is corrupt", { hook: "if then ((" }],
  ["fails", { hook: "exit 2" }],
])("the hook line is silent and exits 0 where the launcher %s", (_, files) => {
  for (const shell of ["/bin/sh", "/bin/bash"]) {
    const { status, stdout, stderr } = spawnSync(shell, ["-c", line], {
      env: { TURNAL_STATE_DIR: scratchDir(files), PATH: "", HOME: process.env.HOME },
      encoding: "utf8",
    });
    expect([status, stdout, stderr]).toEqual([0, "", ""]);
  }
});

test("a custom command that is missing is silent too", () => {
  const { status, stderr } = spawnSync("sh", ["-c", hookLine({ command: "/no/such/tool", adapter: "claude-code" })], {
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([0, ""]);
});

test("a removal takes the containers that it empties, and no others", () => {
  const settings = { a: { b: [1], c: [1, 2, 3], wasEmpty: [] }, d: { e: [1] } };
  const places = [
    ["a", "b", 0],
    ["a", "c", 0],
    ["a", "c", 2],
    ["d", "e", 0],
  ];
  expect(removalEdits(settings, places).map(({ path }) => path)).toEqual([
    ["a", "b"],
    ["a", "c", 2],
    ["a", "c", 0],
    ["d"],
  ]);
});
