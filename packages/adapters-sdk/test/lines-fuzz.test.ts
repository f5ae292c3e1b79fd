import fc from "fast-check";
import { expect, test } from "vitest";
import { inProcessExchange } from "../src/host.js";

const manifest = { name: "acme", display_name: "A", adapter_version: "1", provider: "a", event_types: ["prompt.user"] };
const orAnything = (value) => fc.oneof({ weight: 5, arbitrary: fc.constant(value) }, fc.jsonValue({ maxDepth: 2 }));
const loosely = (fields) =>
  fc.record(Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, orAnything(value)])));

test("any request line is answered with protocol lines, and never with an exception", async () => {
  const exchange = inProcessExchange({ manifest, normalize: (_, payload) => [payload] });
  const request = fc
    .tuple(
      loosely({ protocol: "turnal-adapter", version: 1, id: "a", method: "normalize", hook: "ask" }),
      loosely({ type: "prompt.user", session_id: "s", cwd: "/project", text: "Go" }),
    )
    .map(([head, payload]) => JSON.stringify({ ...head, payload }));
  const cut = fc.tuple(request, fc.integer({ min: 1, max: 200 })).map(([line, end]) => line.slice(0, end));
  const types = new Set();
  const property = fc.asyncProperty(fc.oneof(request, cut, fc.json()), async (line) => {
    const answers = (await exchange(line)).filter(Boolean).map((answer) => JSON.parse(answer));
    expect(answers.length).toBeGreaterThan(0);
    for (const answer of answers) {
      expect(answer).toMatchObject({ protocol: "turnal-adapter", version: 1 });
      types.add(answer.type);
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 600 });
  expect(types).toContain("error");
  expect(types.size).toBeGreaterThan(1);
});
