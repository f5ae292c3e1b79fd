import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@tooling/testing";
import { expect, test } from "vitest";
import { turnalIn } from "./project.js";

// A link to itself fails every look-up, as a closed folder does, but for root too.
test.skipIf(process.platform === "win32")("a state folder that cannot be entered costs only the code cache", () => {
  const state = join(scratchDir(), "loop");
  symlinkSync(state, state);
  const { status, stderr } = turnalIn(scratchDir(), ["--version"], { env: { TURNAL_STATE_DIR: state } });
  expect([status, stderr]).toEqual([0, ""]);
});
