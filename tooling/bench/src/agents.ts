import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { figure, median, round } from "./measure.js";
import { withProject } from "./project.js";

const ROUNDS = 100;
const input = { command: "make" };
const CLAUDE_STYLE = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: input };

/** Each agent's hook file, the shell that it runs hooks in, and its payload before a shell command. */
const SHELL_HOOKS: [agent: string, file: string, event: string, shell: string, payload: object][] = [
  ["claude", ".claude/settings.json", "PreToolUse", "sh", { session_id: "claude", ...CLAUDE_STYLE }],
  ["codex", ".codex/hooks.json", "PreToolUse", "bash", { session_id: "codex", ...CLAUDE_STYLE }],
  [
    "copilot",
    ".github/hooks/turnal.json",
    "preToolUse",
    "bash",
    { sessionId: "copilot", toolName: "bash", toolArgs: input },
  ],
  ["cursor", ".cursor/hooks.json", "preToolUse", "bash", { conversation_id: "cursor", ...CLAUDE_STYLE }],
  [
    "gemini",
    ".gemini/settings.json",
    "BeforeTool",
    "bash",
    { session_id: "gemini", ...CLAUDE_STYLE, hook_event_name: "BeforeTool" },
  ],
];
const PLUGIN_HOOKS: [agent: string, hook: string, payload: object][] = [
  ["opencode", "tool.execute.before", { input: { sessionID: "opencode", tool: "bash" }, output: { args: input } }],
  ["pi", "tool_execution_start", { ctx: { sessionId: "pi" }, event: { toolName: "bash", args: input } }],
];

/** One hook with a snapshot, for each agent in turn, beside Claude Code's. */
export function benchAgents(): Promise<void> {
  return withProject(1000, async (project) => {
    console.log("\nOne hook with a snapshot, over Claude Code's");
    project.turnal("init", "--agent", "all");
    const { deliver } = await import(
      pathToFileURL(join(process.env.HOME as string, ".local/state/turnal/plugin-client.mjs")).href
    );
    const hooks = new Map<string, () => unknown>();
    for (const [agent, file, event, shell, payload] of SHELL_HOOKS) {
      const [entry] = JSON.parse(readFileSync(join(project.root, file), "utf8")).hooks[event];
      const line = entry.bash ?? entry.command ?? entry.hooks[0].command;
      hooks.set(agent, () => spawnSync(shell, ["-c", line], { cwd: project.root, input: JSON.stringify(payload) }));
    }
    for (const [agent, hook, payload] of PLUGIN_HOOKS)
      hooks.set(agent, () => deliver(agent, hook, project.root, JSON.stringify(payload)));

    const times = new Map([...hooks.keys()].map((agent): [string, number[]] => [agent, []]));
    for (let done = 0; done < ROUNDS; done++) {
      for (const [agent, fire] of hooks) {
        project.editSomeFile();
        const start = performance.now();
        await fire();
        times.get(agent)?.push(performance.now() - start);
      }
    }
    const sessions: { event_count: number }[] = JSON.parse(project.turnal("sessions", "--json")).sessions;
    if (sessions.filter(({ event_count }) => event_count > ROUNDS).length < hooks.size)
      throw new Error("Some hooks were not recorded.");
    const claude = median(times.get("claude") ?? []);
    for (const [agent, own] of times) figure(agent, median(own) / claude, "x", { note: `${round(median(own))} ms` });
  });
}
