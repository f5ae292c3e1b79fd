import type { Agent } from "../agent.js";

export const opencode: Agent = {
  name: "opencode",
  npmPackage: "opencode-ai@1.19.5",
  hasSubagents: true,
  loadsInSubfolder: true,
  configure: ({ url }) => ({
    files: {
      ".config/opencode/opencode.json": {
        model: "mock/mock-model",
        autoupdate: false,
        share: "disabled",
        permission: { edit: "allow", bash: "allow" },
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: "dummy" },
            models: { "mock-model": { tool_call: true, limit: { context: 200_000, output: 8000 } } },
          },
        },
      },
    },
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      // With a plugin present it first installs its plugin SDK. Offline, that fails at once.
      npm_config_offline: "true",
      npm_config_fetch_retries: "0",
    },
  }),
  arguments: (prompt, resume) => (prompt ? ["run", ...(resume ? ["--continue"] : []), prompt] : []),
  forkArguments: (prompt) => ["run", "--continue", "--fork", prompt],
  ready: /Ask anything/,
  interruptKeys: ["Escape", "Escape"],
  quit: "/exit",
  callFor(action, project) {
    if ("read" in action) return { name: "read", input: { filePath: `${project}/${action.read}` } };
    if ("edit" in action)
      return {
        name: "edit",
        input: { filePath: `${project}/${action.edit}`, oldString: action.from, newString: action.to },
      };
    if ("write" in action)
      return { name: "write", input: { filePath: `${project}/${action.write}`, content: action.content } };
    if ("shell" in action) return { name: "bash", input: { command: action.shell, description: "Run a command" } };
    return "subagent" in action
      ? { name: "task", input: { description: "Side task", prompt: action.subagent, subagent_type: "general" } }
      : undefined;
  },
};
