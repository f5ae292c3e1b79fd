import { scratchDir } from "@tooling/testing";
import { AppError } from "@turnal/platform";
import { Recorder } from "@turnal/recorder";
import { createWorkspace } from "@turnal/workspace";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { History, resolveTarget } from "../src/index.js";

test("any name gives a target whose label means the same, or a refusal with a next step", async () => {
  const workspace = createWorkspace(scratchDir({ file: "text" }));
  const recorder = new Recorder(workspace);
  for (const sessionId of ["abc1", "abc2", "abc1"]) {
    for (const event of [
      { type: "prompt", text: "Go" },
      { type: "turn.finish", outcome: "completed" },
    ])
      await recorder.record({ sessionId, events: [event] }, { adapter: "claude-code" });
  }
  await recorder.close();
  const history = new History(workspace);
  onTestFinished(() => history.close());

  const words = ["latest", "claude-", "abc", "ABC1", ":", ":1", ":2", ":0", ":pre", ":post", ":turn", "chk_", "1"];
  const piece = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom(...words, " ", "%", "'", "\0", "..", "9".repeat(400), "abcdef0") },
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  let resolved = 0;
  const property = fc.property(fc.array(piece, { maxLength: 4 }), (pieces) => {
    let target: ReturnType<typeof resolveTarget>;
    try {
      target = resolveTarget(history, pieces.join(""));
    } catch (error) {
      expect(error).toBeInstanceOf(AppError);
      expect(error.hint).toBeTruthy();
      return;
    }
    resolved++;
    expect(resolveTarget(history, target.label).commit).toBe(target.commit);
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
  expect(resolved).toBeGreaterThan(10);
});
