import { expect, test } from "vitest";
import { checkConformance, inProcessExchange } from "../src/host.js";
import { parseEvents } from "../src/index.js";

const manifest = {
  name: "acme",
  display_name: "Acme",
  adapter_version: "1",
  provider: "acme",
  event_types: ["prompt.user"],
};
const prompt = { type: "prompt.user", session_id: "s", cwd: "/project", text: "Go" };
let counter = 0;

test.each([
  [{ manifest: { ...manifest, name: "other" } }, "describe: manifest.name is other"],
  [{ manifest: { ...manifest, event_types: [] } }, "must be unique and not empty"],
  [{ normalize: () => [{ ...prompt, type: "turn.finish" }] }, "the manifest does not list turn.finish"],
  [{ normalize: () => [{ ...prompt, source_id: String(counter++) }] }, "other events the second time"],
  [{ normalize: () => [prompt, { ...prompt, session_id: "t" }] }, "must share their session_id"],
  [{ normalize: () => [] }, "none gave an event"],
])("the conformance suite finds fault %#", async (fault, words) => {
  const exchange = inProcessExchange({ manifest, normalize: () => [prompt], ...fault });
  expect((await checkConformance("acme", exchange, [{ hook: "ask", payload: {} }])).join()).toContain(words);
});

test.each([
  ["not json", "invalid_request"],
  ['{"protocol":"turnal-adapter","version":2,"id":"a","method":"describe"}', "invalid_request"],
  ['{"protocol":"turnal-adapter","version":1,"id":"a","method":"normalize","hook":"x"}', "normalize_failed"],
  [
    '{"protocol":"turnal-adapter","version":1,"id":"a","method":"normalize","hook":"x","payload":{"events":[{}]}}',
    "invalid_event",
  ],
])("%s is answered with %s", async (request, code) => {
  const [line] = await inProcessExchange({ manifest, normalize: (_, payload) => payload.events })(request);
  expect(JSON.parse(line)).toMatchObject({ protocol: "turnal-adapter", version: 1, type: "error", error: { code } });
});

test("a session's parent is checked, and an unset field may be null or empty", () => {
  const start = { type: "session.start", session_id: "s", cwd: "C:\\project" };
  expect(parseEvents([{ ...start, model: null, parent_session_id: "" }])).toEqual([start]);
  expect(() => parseEvents([{ ...start, parent_session_id: "S" }])).toThrow("is its own parent");
  expect(() => parseEvents([{ ...start, parent_tool_use_id: "call" }])).toThrow("no parent_session_id");
});
