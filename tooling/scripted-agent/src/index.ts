import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const TURNAL_CLI: string = fileURLToPath(new URL("../../../apps/turnal/dist/turnal.cjs", import.meta.url));

export interface HookRun {
  event: string;
  status: number | null;
  stdout: string;
  stderr: string;
  milliseconds: number;
}

export interface AgentOptions {
  sessionId?: string;
  env?: NodeJS.ProcessEnv;
  shell?: string;
  /** Where the agent has changed to. Default: the project. */
  cwd?: string;
}

/** Plays Claude Code: it sends that agent's payloads to the hook commands that `turnal init` installed. */
export class ScriptedClaude {
  readonly sessionId: string;
  readonly runs: HookRun[] = [];
  readonly #root: string;
  readonly #options: AgentOptions;
  readonly #hooks: Record<string, { hooks: { command: string }[] }[]>;
  #promptId: string | undefined;

  constructor(root: string, options: AgentOptions = {}) {
    this.sessionId = options.sessionId ?? randomUUID();
    this.#root = root;
    this.#options = options;
    this.#hooks = JSON.parse(readFileSync(join(root, ".claude/settings.json"), "utf8")).hooks;
  }

  /** How to start the event's hook, for callers that must not wait for it. */
  invocation(event: string): { command: string; args: string[]; options: { cwd: string; env: NodeJS.ProcessEnv } } {
    const { shell = "/bin/sh", env = process.env, cwd = this.#root } = this.#options;
    const line = this.#hooks[event]?.at(-1)?.hooks[0]?.command;
    if (!line) throw new Error(`No hook is installed for ${event}.`);
    return { command: shell, args: ["-c", line], options: { cwd, env: { ...env, CLAUDE_PROJECT_DIR: this.#root } } };
  }

  payload(event: string, fields: object = {}): string {
    const common = { session_id: this.sessionId, cwd: this.#options.cwd ?? this.#root, prompt_id: this.#promptId };
    return JSON.stringify({ ...common, hook_event_name: event, model: "claude-sonnet-4-6", ...fields });
  }

  send(event: string, input: string | Uint8Array): HookRun {
    const { command, args, options } = this.invocation(event);
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(command, args, { ...options, input, encoding: "utf8" });
    const run = { event, status, stdout, stderr, milliseconds: performance.now() - start };
    this.runs.push(run);
    return run;
  }

  fire(event: string, fields: object = {}): HookRun {
    return this.send(event, this.payload(event, fields));
  }

  start(): HookRun {
    return this.fire("SessionStart", { source: "startup" });
  }

  prompt(prompt: string): HookRun {
    this.#promptId = randomUUID();
    return this.fire("UserPromptSubmit", { prompt });
  }

  /** Announces a call, and gives the function that reports its result. */
  begin(name: string, input: object, fields: object = {}): (response?: unknown) => HookRun {
    const call = { tool_name: name, tool_input: input, tool_use_id: `toolu_${randomUUID()}`, ...fields };
    this.fire("PreToolUse", call);
    return (response = {}) => this.fire("PostToolUse", { ...call, tool_response: response });
  }

  write(path: string, content: string | Uint8Array, response?: unknown): void {
    const file = join(this.#root, path);
    const end = this.begin("Write", { file_path: file, content: String(content) });
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    end(response);
  }

  bash(command: string, response?: unknown): void {
    const end = this.begin("Bash", { command });
    const { stdout, stderr } = spawnSync("sh", ["-c", command], {
      cwd: this.#root,
      env: this.#options.env,
      encoding: "utf8",
    });
    end(response ?? { stdout, stderr });
  }

  /** Only the hook records it here, as in a sandbox where the command itself cannot write. */
  intent(problem: string, scope = "."): void {
    this.begin("Bash", {
      command: `turnal intent --session ${this.sessionId} --problem "${problem}" --scope ${scope}`,
    })();
  }

  stop(reply = "Done."): HookRun {
    return this.fire("Stop", { last_assistant_message: reply, stop_hook_active: false });
  }

  /** A whole turn that writes the given files. */
  turn(prompt: string, files: Record<string, string | Uint8Array>, reply?: string): void {
    this.prompt(prompt);
    for (const [path, content] of Object.entries(files)) this.write(path, content);
    this.stop(reply);
  }
}
