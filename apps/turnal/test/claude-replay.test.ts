import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { newProject } from "./project.js";

const FIXTURES = new URL("../../../packages/adapters-claude/test/fixtures/", import.meta.url);

/** Sends what the real Claude Code sent, and does to the files what its tools did. */
function replay(scenario, { config, times = 1 } = {}) {
  const project = newProject({ "app.txt": "alpha\nbeta\ngamma\n", "notes.txt": "first note\n" }, { git: true, config });
  const [agent, start] = [project.agent(), project.tree()];
  for (const line of readFileSync(new URL(`${scenario}.hooks.jsonl`, FIXTURES), "utf8")
    .trim()
    .split("\n")) {
    const { hook, payload } = JSON.parse(line.replaceAll("/workspace", project.root));
    for (let time = 0; time < times; time++) agent.send(hook, JSON.stringify(payload));
    if (hook !== "PreToolUse") continue;
    const { command, file_path: file, content, old_string: from, new_string: to } = payload.tool_input;
    // The slow command was interrupted while it slept.
    if (command)
      execSync(`(${command.replace(/; sleep 20.*/, "").replace("sleep 1; ", "")}) 2>/dev/null || true`, {
        cwd: project.root,
      });
    else if (content ?? from) {
      const path = file.slice(project.root.length + 1);
      project.write({ [path]: content ?? project.read(path).replace(from, to) });
    }
  }
  expect(agent.runs.filter(({ status, stderr }) => status !== 0 || stderr)).toEqual([]);
  return { project, start, session: project.json("sessions").sessions[0] };
}

describe("a full session", () => {
  test.each([
    ["through the resident recorder", {}],
    ["without it", { config: "[recorder]\nresident = false" }],
    ["with every hook fired from two settings files", { times: 2 }],
  ])("is recorded %s", (_, options) => {
    const { project, start, session } = replay("full", options);
    expect(session).toMatchObject({
      status: "complete",
      adapter: "claude-code",
      model: "claude-sonnet-4-6",
      turn_count: 2,
    });
    expect(session.turns.map(({ prompt }) => prompt)).toEqual([
      "Fix the app and update the notes. [script:t1]",
      "Now add a changelog. [script:t2]",
    ]);
    expect(project.changes("1")).toEqual([
      "M app.txt",
      "A failed.txt",
      "M notes.txt",
      "A par-a.txt",
      "A par-b.txt",
      "A sub.txt",
    ]);
    expect(project.changes("2")).toEqual(["A CHANGELOG.md"]);

    const { events, pre_checkpoint } = project.json("show", "1");
    const payloads = (type) => events.filter((event) => event.type === type).map(({ payload }) => payload);
    expect(payloads("tool.call").map(({ tool_name }) => tool_name)).toEqual([
      "Read",
      "Edit",
      "Bash",
      "Bash",
      "Edit",
      "Bash",
      "Bash",
      "Agent",
      "Bash",
    ]);
    expect(payloads("tool.result").filter(({ is_error }) => is_error)).toHaveLength(2);
    expect(payloads("assistant.message").map(({ text }) => text)).toEqual(["Turn one is done.", "Nothing more to do."]);
    expect(pre_checkpoint.user_git).toMatchObject({ exists: true, branch: "main" });

    project.ok("rollback", "--to", "1:pre");
    expect(project.tree()).toEqual(start);
    project.ok("status");
  });
});

test("an interrupted turn is closed at the next prompt, with what its command had written", () => {
  const { project, session } = replay("interrupt");
  expect(session.turns.map(({ outcome }) => outcome)).toEqual(["interrupted", "completed"]);
  expect([project.changes("1"), project.changes("2")]).toEqual([["A slow.txt"], ["M notes.txt"]]);
});

test("an API error ends the turn as failed", () => {
  const { project, session } = replay("api-error");
  expect(session.turns).toMatchObject([{ status: "complete", outcome: "failed" }]);
  expect(project.changes()).toEqual(["M notes.txt"]);
});

test("a background subagent's edit belongs to the turn that started it", () => {
  const { project, session } = replay("background-subagent");
  expect([session.turn_count, project.changes()]).toEqual([1, ["A sub.txt"]]);
});
