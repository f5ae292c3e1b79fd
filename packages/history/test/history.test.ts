import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { scratchDir, writeFiles } from "@tooling/testing";
import { Recorder } from "@turnal/recorder";
import { createWorkspace } from "@turnal/workspace";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { History, resolveRange, resolveTarget, resolveTurn } from "../src/index.js";

function newRecording() {
  const workspace = createWorkspace(scratchDir());
  const recorder = new Recorder(workspace);
  let clock = Date.now();
  const send = (sessionId, ...events) =>
    recorder.record({ sessionId, events }, { adapter: "claude-code", time: new Date(clock++) });
  const turn = async (sessionId, text) => {
    await send(sessionId, { type: "prompt", text });
    writeFiles(workspace.root, { file: text });
    await send(sessionId, { type: "turn.finish", outcome: "completed" });
  };
  return { workspace, send, turn };
}

function answersOf(workspace, options) {
  const history = new History(workspace, options);
  const turns = history.sessions.map((session) =>
    history.turnsOf(session).map((turn) => [turn, history.eventsOf(turn)]),
  );
  const answers = JSON.parse(JSON.stringify([history.sessions, turns, history.damage()]));
  history.close();
  return answers;
}

test("an index that caught up step by step answers as the logs do", async () => {
  const event = fc.constantFrom(
    { type: "prompt", text: "continue" },
    { type: "prompt", text: "woken", synthetic: true },
    { type: "tool.call", toolName: "Edit", mayWrite: true, input: {} },
    { type: "tool.result", toolName: "Edit", mayWrite: true, output: {} },
    { type: "reply", text: "Done." },
    { type: "turn.finish", outcome: "completed" },
    { type: "session.end" },
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.constantFrom("a", "b"), event, fc.boolean()), { minLength: 10, maxLength: 25 }),
      async (steps) => {
        const { workspace, send } = newRecording();
        for (const [session, each, look] of steps) {
          await send(session, each);
          if (look) new History(workspace).close();
        }
        expect(answersOf(workspace)).toEqual(answersOf(workspace, { index: "ignore" }));
      },
    ),
    { seed: 1, numRuns: 10 },
  );
});

test("the index can be deleted or ruined at any time", async () => {
  const { workspace, turn } = newRecording();
  await turn("a", "one");
  const expected = answersOf(workspace);
  rmSync(dirname(workspace.layout.index), { recursive: true });
  expect(answersOf(workspace)).toEqual(expected);
  writeFileSync(workspace.layout.index, "rubbish ".repeat(1000));
  expect(answersOf(workspace)).toEqual(expected);
});

test("an altered byte that was already indexed is reported, also after more turns, and the rest is served", async () => {
  const { workspace, turn } = newRecording();
  await turn("a", "first");
  await turn("b", "other");
  const before = new History(workspace);
  const { path } = before.streamOf(before.sessions[1]);
  writeFileSync(path, readFileSync(path, "utf8").replace("first", "forst"));
  await turn("a", "second");
  const history = new History(workspace);
  expect(history.damage()).toEqual([{ sessionId: "a", problem: expect.stringMatching(/does not match its hash/) }]);
  expect(["a:1", "a:2", "b:1"].map((name) => resolveTurn(history, name).prompt)).toEqual([
    undefined,
    "second",
    "other",
  ]);
});

test("a log that lost whole turns from its end is told by the checkpoints", async () => {
  const { workspace, turn } = newRecording();
  await turn("a", "one");
  const history = new History(workspace);
  const { path } = history.streamOf(history.sessions[0]);
  const oneTurn = readFileSync(path);
  await turn("a", "two");
  expect(await history.findTruncation()).toEqual([]);
  writeFileSync(path, oneTurn);
  expect(await history.findTruncation()).toEqual([{ sessionId: "a", problem: expect.stringMatching(/removed/) }]);
});

describe("names", () => {
  const [FIRST, SECOND, THIRD] = ["7f2a91c4-3b5d", "c41d08be-92a7", "c41d0fff-0000"];
  let history;
  beforeAll(async () => {
    const { workspace, turn } = newRecording();
    for (const session of [FIRST, FIRST, FIRST, SECOND, THIRD]) await turn(session, `by ${session}`);
    history = new History(workspace);
  });

  test.each([
    ["claude-7f2a:2", "claude-7f2a:2:post"],
    ["7:2:pre", "claude-7f2a:2:pre"],
    [`${FIRST.toUpperCase()}:turn:2:post`, "claude-7f2a:2:post"],
    ["claude-7f2a:latest:pre", "claude-7f2a:3:pre"],
    [FIRST, "claude-7f2a:3:post"],
    ["3", "claude-7f2a:3:post"],
    ["latest", "claude-c41d0f:1:post"],
    ["latest:pre", "claude-c41d0f:1:pre"],
    ["c41d08:1", "claude-c41d08:1:post"],
  ])("%s is %s", (name, label) => {
    expect(resolveTarget(history, name).label).toBe(label);
  });

  test("a checkpoint is named by its commit or its id", () => {
    const { commit_sha, checkpoint_id } = resolveTurn(history, "7f2a:2").post;
    for (const name of [commit_sha, commit_sha.slice(0, 7), checkpoint_id])
      expect(resolveTarget(history, name).commit).toBe(commit_sha);
  });

  test("a range runs from a start to an end", () => {
    expect(resolveRange(history, "claude-7f2a:1", "2").map(({ label }) => label)).toEqual([
      "claude-7f2a:1:pre",
      "claude-7f2a:2:post",
    ]);
  });

  test.each([
    ["c41d:1", "ambiguous-target", /claude-c41d08/],
    ["1", "ambiguous-target", /claude-c41d0f:1/],
    ["7", "unknown-target", /claude-7f2a:3/],
    ["nobody:1", "unknown-target", /claude-7f2a/],
    ["7f2a:9", "unknown-target", /claude-7f2a:3/],
    ["0000000", "unknown-target", /claude-7f2a:3:post/],
    ["7f2a:1:middle", "invalid-target", /claude-7f2a:3/],
  ])("%s is refused with candidates", (name, code, hint) => {
    expect(() => resolveTarget(history, name)).toThrow(
      expect.objectContaining({ code, hint: expect.stringMatching(hint) }),
    );
  });
});
