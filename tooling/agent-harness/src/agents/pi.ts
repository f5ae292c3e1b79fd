import type { Agent } from "../agent.js";

export const pi: Agent = {
  name: "pi",
  npmPackage: "@earendil-works/pi-coding-agent@1.11.0",
  hasSubagents: false,
  loadsInSubfolder: false,
  configure: ({ url }) => ({
    files: {
      ".pi/agent/models.json": {
        providers: {
          mock: { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: "dummy", models: [{ id: "mock-model" }] },
        },
      },
    },
    env: { PI_OFFLINE: "1", PI_TELEMETRY: "0", PI_SKIP_VERSION_CHECK: "1" },
  }),
  arguments: (prompt, resume) => [
    ...["--provider", "mock", "--model", "mock-model", "--approve"],
    ...(resume ? ["--continue"] : []),
    ...(prompt ? ["-p", prompt] : []),
  ],
  forkArguments: (prompt, sessionId) => ["--fork", sessionId, ...pi.arguments(prompt, false)],
  namesForkParent: true,
  ready: /mock-model/,
  interruptKeys: ["Escape"],
  quit: "/quit",
  callFor(action) {
    if ("read" in action) return { name: "read", input: { path: action.read } };
    if ("edit" in action)
      return { name: "edit", input: { path: action.edit, edits: [{ oldText: action.from, newText: action.to }] } };
    if ("write" in action) return { name: "write", input: { path: action.write, content: action.content } };
    return "shell" in action ? { name: "bash", input: { command: action.shell } } : undefined;
  },
};
