import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { itemsAt, textAt, valueAt } from "@turnal/adapters-sdk";
import { execa } from "execa";
import type { Agent } from "../agent.js";
import type { ModelCall } from "../model-apis.js";

export const codex: Agent = {
  name: "codex",
  npmPackage: "@openai/codex@0.177.4",
  hasSubagents: true,
  loadsInSubfolder: true,
  configure: ({ project, url, interactive }) => ({
    // With the older model its interface opens on an upgrade dialog. /tmp is closed, or the sandbox would allow all.
    files: {
      ".codex/config.toml": `model = "${interactive ? "gpt-6-sol" : "gpt-5.5"}"
model_provider = "mock"
sandbox_mode = "workspace-write"
approval_policy = "never"
check_for_update_on_startup = false
sandbox_workspace_write = { exclude_slash_tmp = true }
analytics = { enabled = false }
feedback = { enabled = false }
features = { plugins = false, apps = false, daemon_updates = false, daemon_auto_start = false, multi_agent_v2 = true }
model_providers.mock = { name = "mock", base_url = "${url}/v1", wire_api = "responses", env_key = "MOCK_API_KEY" }
[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`,
    },
    env: { MOCK_API_KEY: "dummy" },
  }),

  async approveHooks(project, home, env) {
    const inProject = execa({ cwd: project, env, reject: false });
    const probe = async (): Promise<string> => (await inProject("turnal", ["status", "--probe-agent-capture"])).stdout;
    assert.match(await probe(), /hooks are untrusted/);
    const server = inProject("codex", ["app-server"]);
    const send = (message: object): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);
    send({ id: 1, method: "initialize", params: { clientInfo: { name: "harness", version: "1" } } });
    for await (const line of createInterface({ input: server.stdout })) {
      const message: unknown = JSON.parse(line);
      if (valueAt(message, "id") === 1)
        [{ method: "initialized" }, { id: 2, method: "hooks/list", params: { cwds: [project] } }].forEach(send);
      if (valueAt(message, "id") !== 2) continue;
      for (const hook of itemsAt(message, "result", "data").flatMap((folder) => itemsAt(folder, "hooks"))) {
        const approval = `[hooks.state.${JSON.stringify(textAt(hook, "key"))}]\ntrusted_hash = "${textAt(hook, "currentHash")}"\n`;
        appendFileSync(join(home, ".codex/config.toml"), approval);
      }
      break;
    }
    server.stdin.end();
    assert.match(await probe(), /Codex trusts Turnal's hooks/);
  },

  arguments: (prompt, resume) => (prompt ? ["exec", ...(resume ? ["resume", "--last"] : []), prompt] : []),
  forkArguments: (prompt, sessionId) => ["exec", "fork", sessionId, prompt],
  namesForkParent: true,
  ready: /›/,
  interruptKeys: ["Escape"],
  quit: "/exit",
  callFor(action, _project, tools) {
    const offered = (name: string, input: ModelCall["input"]): ModelCall | undefined => {
      const path = tools.map((tool) => tool.split(".")).find((names) => names.at(-1) === name);
      return path && { name, namespace: path.at(-2), input };
    };
    // Newer models get one tool that runs JavaScript, and reach the others through it.
    const call = (name: string, input: ModelCall["input"]): ModelCall | undefined =>
      offered(name, input) ?? offered("exec", `text(await tools.${name}(${JSON.stringify(input)}));`);
    const patch = (body: string): ModelCall | undefined =>
      call("apply_patch", `*** Begin Patch\n${body}\n*** End Patch\n`);
    if ("edit" in action) return patch(`*** Update File: ${action.edit}\n@@\n-${action.from}\n+${action.to}`);
    if ("write" in action)
      return patch(`*** Add File: ${action.write}\n${action.content.trimEnd().replace(/^/gm, "+")}`);
    if ("read" in action) return call("exec_command", { cmd: `cat ${action.read}` });
    if ("shell" in action) return call("exec_command", { cmd: action.shell });
    if ("subagent" in action)
      return offered("spawn_agent", { task_name: "side_task", message: action.subagent, fork_turns: "none" });
    return "waitSubagent" in action ? offered("wait_agent", { timeout_ms: 30_000 }) : undefined;
  },
};
