import type { Agent } from "../agent.js";

export const copilot: Agent = {
  name: "copilot",
  npmPackage: "@github/copilot@1.0.102",
  hasSubagents: true,
  loadsInSubfolder: true,
  configure: ({ project, url }) => ({
    files: { ".copilot/config.json": { trustedFolders: [project] } },
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: "mock-model",
    },
  }),
  arguments: (prompt, resume) => [
    ...(prompt ? ["-p", prompt] : []),
    "--allow-all-tools",
    ...(resume ? ["--continue"] : []),
  ],
  ready: /mock-model/,
  interruptKeys: ["Escape", "Escape"],
  quit: "/exit",
  callFor(action, project) {
    if ("read" in action) return { name: "view", input: { path: `${project}/${action.read}` } };
    if ("edit" in action)
      return { name: "edit", input: { path: `${project}/${action.edit}`, old_str: action.from, new_str: action.to } };
    if ("write" in action)
      return { name: "create", input: { path: `${project}/${action.write}`, file_text: action.content } };
    if ("shell" in action) return { name: "bash", input: { command: action.shell, description: "Run a command" } };
    const task = { name: "side-task", description: "Side task", agent_type: "general-purpose", mode: "sync" };
    return "subagent" in action ? { name: "task", input: { ...task, prompt: action.subagent } } : undefined;
  },
};
