export const SERVER_NAME = "turritopsis";

/** Where one agent keeps a project's MCP servers. */
export interface AgentConfig {
  /** Relative to the project. The first that exists is used, or else the first. */
  files: [string, ...string[]];
  /** The key that holds the servers. */
  table: string;
  /** `dataFile` is relative to the project, and `undefined` for the usual place. */
  entry(dataFile: string | undefined): Record<string, unknown>;
  /** What the user must still do in the agent. */
  note?: string;
}

// The files are committed, so they name no path of this machine: the server finds the store from its working folder.
const serveArgs = (dataFile: string | undefined): string[] => [
  "serve",
  "--stdio",
  ...(dataFile ? ["--data", dataFile] : []),
];
const commandEntry = (dataFile: string | undefined) => ({ command: "turritopsis", args: serveArgs(dataFile) });

export const AGENTS = {
  claude: {
    files: [".mcp.json"],
    table: "mcpServers",
    entry: commandEntry,
    note: "Claude Code asks once whether to use the project's MCP server.",
  },
  codex: {
    files: [".codex/config.toml"],
    table: "mcp_servers",
    entry: commandEntry,
    note: "Codex reads the project's configuration once you trust the folder, and asks before update_stage.",
  },
  copilot: {
    files: [".mcp.json"],
    table: "mcpServers",
    entry: commandEntry,
    note: "Copilot CLI reads the project's configuration once you trust the folder.",
  },
  cursor: {
    files: [".cursor/mcp.json"],
    table: "mcpServers",
    // Cursor fills in this variable, and promises no working folder.
    entry: (dataFile = ".turritopsis/stages.json") => commandEntry(`\${workspaceFolder}/${dataFile}`),
  },
  gemini: {
    files: [".gemini/settings.json"],
    table: "mcpServers",
    entry: commandEntry,
    note: "Gemini CLI reads the project's configuration once you trust the folder.",
  },
  opencode: {
    files: ["opencode.json", "opencode.jsonc"],
    table: "mcp",
    entry: (dataFile) => ({ type: "local", command: ["turritopsis", ...serveArgs(dataFile)] }),
  },
  pi: {
    files: [".pi/mcp.json"],
    table: "mcpServers",
    // Otherwise Pi hides the tools behind a script tool.
    entry: (dataFile) => ({ ...commandEntry(dataFile), exposure: "direct" }),
    note: "Pi reads the project's configuration once you trust the folder.",
  },
} satisfies Record<string, AgentConfig>;

export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];
