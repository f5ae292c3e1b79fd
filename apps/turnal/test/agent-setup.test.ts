import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { readTree, scratchDir } from "@tooling/testing";
import { expect, test } from "vitest";
import { connect, fixture } from "./agents.js";
import { newProject, turnalIn } from "./project.js";

const OLD_CODEX_HOOKS = `# My settings
model = "gpt-5.5"

[[hooks.Stop]]
matcher = ''
[[hooks.Stop.hooks]]
type = 'command'
command = '/usr/local/bin/turnal codex-hook'

[[hooks.Stop]]
[[hooks.Stop.hooks]]
type = 'command'
command = 'say done' # mine

[[hooks.PreToolUse]]
matcher = ''
[[hooks.PreToolUse.hooks]]
type = 'command'
command = 'turnal codex-hook'
`;

test("every agent's hooks are installed once, and removed without a trace", () => {
  const own = {
    ".cursor/hooks.json":
      '{\n  "version": 1,\n  "hooks": {\n    "stop": [\n      {\n        "command": "./mine.sh"\n      }\n    ]\n  }\n}\n',
  };
  const project = newProject(own, { init: null });
  const files = () => readTree(project.root, [".turnal"]);
  const before = files();
  expect(project.ok("init", "--agent", "all")).toMatch(/Codex: .*approve Turnal's hooks/);
  const installed = files();
  // A changed text costs every Codex user a new approval, and every team a changed file.
  expect(installed).toMatchSnapshot();
  project.ok("init", "--agent", "all");
  expect(files()).toEqual(installed);
  project.ok("status");
  project.ok("destroy", "--remove-hooks");
  expect([files(), readdirSync(project.root)]).toEqual([before, [".cursor"]]);
});

test("the original's hooks still record, and init replaces them", () => {
  const old = (hook) => ({ [hook]: [{ command: `turnal adapter capture cursor ${hook}` }] });
  const project = newProject(
    {
      ".codex/config.toml": OLD_CODEX_HOOKS,
      ".cursor/hooks.json": JSON.stringify({ version: 1, hooks: { ...old("stop"), ...old("afterFileEdit") } }),
      ".pi/extensions/turnal.ts": "// Managed by Turnal. Old.\n",
    },
    { init: ["--agent", "none"] },
  );
  const send = (args, payload) => turnalIn(project.root, args, { input: JSON.stringify(payload) }).stdout;
  expect(send(["codex-hook"], { session_id: "x", hook_event_name: "UserPromptSubmit", prompt: "Go" })).toContain(
    "turnal intent --session x --turn 1",
  );
  send(["adapter", "capture", "cursor", "beforeSubmitPrompt"], { conversation_id: "y", prompt: "Go" });
  project.write({ "new.txt": "new\n" });
  send(["adapter", "capture", "cursor", "afterFileEdit"], { conversation_id: "y", file_path: "new.txt" });
  const [call, result] = project
    .json("show", "y:1")
    .events.slice(-2)
    .map(({ payload }) => payload);
  expect(project.changes(call.pre_snapshot.commit, result.post_snapshot.commit)).toEqual(["A new.txt"]);

  project.ok("init", "--agent", "all");
  expect(project.read(".codex/config.toml")).toBe(
    "# My settings\nmodel = \"gpt-5.5\"\n\n[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = 'command'\ncommand = 'say done' # mine\n\n",
  );
  expect(project.read(".cursor/hooks.json")).not.toMatch(/adapter capture|afterFileEdit/);
  project.ok("status");
});

test("status tells a missing hook from a changed one, and a plugin of the user's own is refused", () => {
  const project = newProject({}, { init: ["--agent", "all"] });
  rmSync(project.path(".opencode/plugins/turnal.js"));
  project.write({
    ".pi/extensions/turnal.ts": "export default () => {};\n",
    ".github/hooks/turnal.json": project
      .read(".github/hooks/turnal.json")
      .replace("copilot-cli agentStop", "copilot-cli other"),
  });
  const { problems } = JSON.parse(project.run("status", "--json").stdout);
  expect(problems.map(({ code, message }) => [code, message.split(/[ ,]/)[1]])).toEqual([
    ["hook-changed", ".github/hooks/turnal.json"],
    ["hook-missing", ".opencode/plugins/turnal.js"],
    ["hook-changed", ".pi/extensions/turnal.ts"],
  ]);
  expect(project.fails("init", "--agent", "all")).toContain("was not written by Turnal");
  expect(existsSync(project.path(".opencode/plugins/turnal.js"))).toBe(false);
});

test("auto refreshes Copilot CLI's hooks, but never introduces them", () => {
  const project = newProject({ "GEMINI.md": "" }, { init: null });
  const env = { PATH: `${scratchDir({ copilot: "" })}${delimiter}${process.env.PATH}` };
  const agents = () =>
    JSON.parse(turnalIn(project.root, ["init", "--json"], { env }).stdout).hooks.map(({ agent }) => agent);
  expect(agents()).toSatisfy((found) => found.includes("gemini") && !found.includes("copilot"));
  project.write({ ".github/hooks/turnal.json": "{}" });
  expect(agents()).toContain("copilot");
});

test("no agent hears of it when Turnal is missing or broken", async () => {
  const project = newProject({}, { init: ["--agent", "all"] });
  const broken = scratchDir({ hook: "if ( fi", "plugin-client.mjs": "throw new Error()" });
  for (const state of [broken, join(broken, "absent")]) {
    process.env.TURNAL_STATE_DIR = state;
    for (const agent of ["codex", "copilot", "cursor", "gemini", "opencode", "pi"]) {
      const send = await connect(project, agent);
      const { hook, payload } = fixture(agent, "full.hooks", project.root).find((row) => /tool/i.test(row.hook));
      expect(await send(hook, payload)).toBe("");
    }
  }
  delete process.env.TURNAL_STATE_DIR;
});

test.each([
  ["untrusted", 1, "1 of Turnal's 1 hooks are untrusted"],
  ["trusted", 0, "Codex trusts Turnal's hooks"],
])("the capture probe reports hooks that Codex calls %s", (trustStatus, status, words) => {
  const project = newProject({}, { init: ["--agent", "codex"] });
  const hooks = [
    { command: "turnal codex-hook", trustStatus },
    { command: "theirs", trustStatus: "modified" },
  ];
  const bin = scratchDir();
  const script = `#!/bin/sh\nread a; echo '{"id":1,"result":{}}'; read b; read c; echo '${JSON.stringify({ id: 2, result: { data: [{ hooks }] } })}'; read d\n`;
  writeFileSync(join(bin, "codex"), script, { mode: 0o755 });
  const probe = turnalIn(project.root, ["status", "--probe-agent-capture"], {
    env: { PATH: `${bin}${delimiter}${process.env.PATH}` },
  });
  expect([probe.status, probe.stdout]).toEqual([status, expect.stringContaining(words)]);
});
