import { setTimeout as sleep } from "node:timers/promises";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { beforeEach, describe, expect, test } from "vitest";
import {
  connect,
  fixture,
  forgetTranscripts,
  PROMPTS,
  placeTranscripts,
  replay,
  reportedUsage,
  SEED,
} from "./agents.js";
import { newProject } from "./project.js";

const FIRST_CHANGES = ["M app.txt", "A failed.txt", "M notes.txt", "A par-a.txt", "A par-b.txt", "A sub.txt"];
const projectFor = (agent, config) => newProject(SEED, { init: ["--agent", agent], config });
const payloadsOf = (events, type) => events.filter((event) => event.type === type).map(({ payload }) => payload);

beforeEach(forgetTranscripts);

test.each(["codex", "copilot", "cursor", "gemini", "opencode", "pi"])(
  "%s: a full session gives the same history",
  async (agent) => {
    const project = projectFor(agent);
    const start = project.tree();
    const rows = fixture(agent, "full.hooks", project.root);
    const second = rows.findIndex(({ payload }) => JSON.stringify(payload).includes("[script:t2]"));
    const answers = await replay(project, agent, rows.slice(0, second));
    const inFirstTurn = new Date().toISOString();
    // Hooks are timed by the file system's coarser clock.
    await sleep(20);
    await replay(project, agent, rows.slice(second));

    if (agent !== "cursor") {
      // The transcript comes late, after every hook.
      const secondBegan = fixture(agent, "full.transcript").find(
        (row) => JSON.stringify(row).includes("[script:t2]") && row.timestamp,
      )?.timestamp;
      const now = new Date().toISOString();
      placeTranscripts(agent, project.root, (time) => (time < secondBegan ? inFirstTurn : now));
      const { totals, turns } = project.json("usage");
      expect(totals).toMatchObject(reportedUsage(agent));
      if (secondBegan)
        expect(turns.map(({ turn_id, requests }) => [turn_id, requests])).toEqual([
          [1, totals.requests - 2],
          [2, 2],
        ]);
      expect(project.json("import")).toMatchObject({ imported_turns: 0, already_recorded: 1 });
    }

    const { sessions } = project.json("sessions");
    const [session, ...others] = sessions.filter(({ turn_count }) => turn_count > 0);
    expect([others, session.status, session.adapter.split("-")[0], typeof session.model]).toEqual([
      [],
      "complete",
      agent,
      "string",
    ]);
    expect(session.turns.map(({ prompt, outcome }) => [prompt, outcome])).toEqual(
      PROMPTS.map((prompt) => [prompt, "completed"]),
    );
    expect(session.turns[1].assistant).toBe("Turn two is done.");
    expect(answers).toContain(`turnal intent --session ${session.session_id}`);
    expect([project.changes("1"), project.changes("2")]).toEqual([
      FIRST_CHANGES.slice(0, agent === "pi" ? -1 : undefined),
      ["A CHANGELOG.md"],
    ]);
    if (agent === "cursor")
      expect(sessions).toContainEqual(
        expect.objectContaining({ session_id: "sub-1", parent_session_id: session.session_id }),
      );

    const { events } = project.json("show", "1");
    const results = payloadsOf(events, "tool.result");
    expect(results.filter(({ is_error }) => is_error).length + payloadsOf(events, "tool.failure").length).toBe(2);
    expect(results.filter(({ call_seq, outcome_unknown }) => !call_seq || outcome_unknown)).toEqual([]);
    const calls = new Map(events.filter(({ type }) => type === "tool.call").map(({ seq, payload }) => [seq, payload]));
    for (const result of results) expect("post_snapshot" in result).toBe("pre_snapshot" in calls.get(result.call_seq));
    const bySubagent = [...calls.values()].filter(({ agent_id }) => agent_id).map(({ summary }) => summary);
    expect(bySubagent).toEqual(
      ["codex", "copilot", "opencode"].includes(agent) ? ["echo from-subagent > sub.txt"] : [],
    );

    project.ok("rollback", "--to", "1:pre");
    expect(project.tree()).toEqual(start);
    project.ok("status");
  },
);

describe.each([
  ["codex", "interrupted"],
  ["copilot", "failed"],
  ["gemini", "interrupted"],
  ["opencode", "failed"],
  ["pi", "failed"],
])("%s", (agent, afterError) => {
  test("an interrupt and an API error end their turns, with what was written", async () => {
    const project = projectFor(agent);
    for (const name of ["interrupt", "api-error"])
      await replay(project, agent, fixture(agent, `${name}.hooks`, project.root));
    const [failed, interrupted] = project
      .json("sessions")
      .sessions.toSorted((left, right) => left.turn_count - right.turn_count);
    expect([...interrupted.turns, ...failed.turns].map(({ outcome }) => outcome)).toEqual([
      "interrupted",
      "completed",
      afterError,
    ]);
    expect([project.changes(`${interrupted.session_id}:1`), project.changes(`${failed.session_id}:1`)]).toEqual([
      ["A slow.txt"],
      ["M notes.txt"],
    ]);
  });
});

test("calls without ids are paired by their arguments, in whatever order they end", async () => {
  const project = projectFor("gemini");
  const send = await connect(project, "gemini");
  const fire = (hook, command) =>
    send(hook, {
      session_id: "s",
      hook_event_name: hook,
      tool_name: "run_shell_command",
      tool_input: { command },
      tool_response: command,
    });
  for (const hook of ["BeforeTool", "AfterTool"])
    for (const command of ["one", "turnal intent --session s --problem why", "two"]) fire(hook, command);
  const { events } = project.json("show");
  const commandOf = (seq) => events.find((event) => event.seq === seq).payload.input.command;
  const results = payloadsOf(events, "tool.result");
  expect(results.map(({ call_seq }) => commandOf(call_seq))).toEqual(results.map(({ output }) => output));
  expect(payloadsOf(events, "tool.call").at(-1).intent_event_seq).toBe(
    events.find(({ type }) => type === "agent.intent").seq,
  );
});

test("Copilot CLI, running Claude Code's hooks, is recorded once and as itself", async () => {
  const project = projectFor("claude");
  const rows = fixture("copilot", "pascal-case.hooks", project.root);
  await replay(
    project,
    "claude",
    rows.flatMap((row) => [row, row]),
  );
  const [session] = project.json("sessions").sessions;
  expect(session).toMatchObject({ adapter: "copilot-cli", turn_count: 2 });

  project.ok("init", "--agent", "copilot");
  await replay(project, "claude", fixture("claude", "copilot-look-alike.hooks", project.root));
  expect(project.json("sessions").sessions).toEqual([session]);
  project.ok("status");
});

test("a Pi fork names its parent, and a turn goes on when Pi gets past an error, also without the recorder", async () => {
  const project = projectFor("pi", "[recorder]\nresident = false");
  const send = await connect(project, "pi");
  const ctx = {
    cwd: project.root,
    sessionId: "child",
    parentSession: "/sessions/2027-01-02T12-54-51-869Z_parent-1.jsonl",
  };
  const fire = (type, fields) => send(type, { event: { type, ...fields }, ctx });
  await fire("session_start");
  await fire("before_agent_start", { prompt: "Go" });
  await fire("message_end", { message: { role: "assistant", stopReason: "error", errorMessage: "overloaded" } });
  await fire("message_end", { message: { role: "assistant", stopReason: "stop", content: [{ text: "Done." }] } });
  await fire("agent_settled");
  expect(project.json("sessions").sessions).toMatchObject([
    { parent_session_id: "parent-1", turns: [{ outcome: "completed", assistant: "Done." }] },
  ]);
});

test("the parts that OpenCode replays into a fork are no turn, and a plugin can call a hook command of the user's", async () => {
  const project = projectFor("opencode", `[hooks]\ncommand = '"${process.execPath}" "${TURNAL_CLI}"'`);
  const send = await connect(project, "opencode");
  const part = { type: "text", text: "Copied.", time: { end: 1 }, sessionID: "fork" };
  await send("event", { event: { type: "message.part.updated", properties: { part } } });
  await send("chat.message", { input: { sessionID: "fork" }, output: { parts: [{ type: "text", text: "Go" }] } });
  expect(project.json("sessions").sessions).toMatchObject([{ turns: [{ prompt: "Go" }] }]);
});
