import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { claudeAdapter } from "../src/index.js";

const payloadsOf = (name) =>
  readFileSync(new URL(`fixtures/${name}.hooks.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).payload);
const eventsOf = (name) => payloadsOf(name).flatMap((payload) => claudeAdapter.translate("-", payload).events);

test("only a background task's wake-up is a synthetic prompt", () => {
  const prompts = eventsOf("full").filter(({ type }) => type === "prompt");
  expect(prompts.map(({ synthetic }) => synthetic)).toEqual([false, true, false]);
});

test("an API error ends the turn as failed", () => {
  expect(eventsOf("api-error")).toContainEqual({
    type: "turn.finish",
    outcome: "failed",
    error: "API Error: 400 scripted failure",
  });
});

test("a tool that is not known to be read-only may write", () => {
  const mayWrite = (tool_name) =>
    claudeAdapter.translate("pre-tool", { session_id: "s", tool_name }).events[0].mayWrite;
  expect(["Read", "Grep", "Edit", "Bash", "mcp__db__migrate"].map(mayWrite)).toEqual([false, false, true, true, true]);
});

test("another agent that runs the same hooks is not taken for Claude Code", () => {
  for (const payload of [...payloadsOf("copilot-look-alike"), { conversation_id: "c", hook_event_name: "stop" }]) {
    expect(claudeAdapter.translate("-", payload)).toBeUndefined();
  }
});

test("a field of the wrong type costs only that field", () => {
  const report = claudeAdapter.translate("-", {
    session_id: "s",
    hook_event_name: "UserPromptSubmit",
    prompt: "Go",
    model: {},
  });
  expect(report).toMatchObject({ model: undefined, events: [{ text: "Go" }] });
  expect(() => claudeAdapter.translate("-", [])).toThrow(/session_id/);
});
