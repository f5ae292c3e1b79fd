import type { Agent } from "../agent.js";

export const gemini: Agent = {
  name: "gemini",
  npmPackage: "@google/gemini-cli@0.72.0",
  hasSubagents: true,
  loadsInSubfolder: false,
  configure: ({ project, url }) => ({
    files: {
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      },
      ".gemini/trustedFolders.json": { [project]: "TRUST_FOLDER" },
    },
    env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url },
  }),
  arguments: (prompt, resume) => [
    ...["--model", "gemini-2.5-pro", "--approval-mode", "yolo"],
    ...(resume ? ["--resume", "latest"] : []),
    ...(prompt ? ["-p", prompt] : []),
  ],
  ready: /Type your message/,
  interruptKeys: ["Escape"],
  quit: "/quit",
  callFor(action, _project, tools) {
    if ("read" in action) return { name: "read_file", input: { file_path: action.read } };
    if ("edit" in action)
      return {
        name: "replace",
        input: {
          file_path: action.edit,
          old_string: action.from,
          new_string: action.to,
          instruction: "Apply the change",
        },
      };
    if ("write" in action) return { name: "write_file", input: { file_path: action.write, content: action.content } };
    if ("shell" in action)
      return { name: "run_shell_command", input: { command: action.shell, description: "Run a command" } };
    if ("subagent" in action)
      return { name: "invoke_agent", input: { agent_name: "generalist", prompt: action.subagent } };
    const finishes = "finishSubagent" in action && tools.includes("complete_task");
    return finishes ? { name: "complete_task", input: { result: { response: action.finishSubagent } } } : undefined;
  },
};
