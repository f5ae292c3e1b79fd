export const SERVER_NAME = "turritopsis";

interface ServerOptions {
  /** Relative to the project, and `undefined` for the usual place. */
  dataFile: string | undefined;
  history: boolean;
}

/** Where one agent keeps a project's MCP servers. */
export interface AgentConfig {
  /** Relative to the project. The first that exists is used, or else the first. */
  files: [string, ...string[]];
  /** The key that holds the servers. */
  table: string;
  entry(server: ServerOptions): Record<string, unknown>;
  /** What the user must still do in the agent. */
  note?: string;
}

// The files are committed, so they name no path of this machine: the server finds the store from its working folder.
const serveArgs = ({ dataFile, history }: ServerOptions): string[] => [
  "serve",
  "--stdio",
  ...(history ? ["--history"] : []),
  ...(dataFile ? ["--data", dataFile] : []),
];
const commandEntry = (server: ServerOptions) => ({ command: "turritopsis", args: serveArgs(server) });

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
    entry: ({ dataFile = ".turritopsis/stages.json", history }) =>
      commandEntry({ dataFile: `\${workspaceFolder}/${dataFile}`, history }),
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
    entry: (server) => ({ type: "local", command: ["turritopsis", ...serveArgs(server)] }),
  },
  pi: {
    files: [".pi/mcp.json"],
    table: "mcpServers",
    // Otherwise Pi hides the tools behind a script tool.
    entry: (server) => ({ ...commandEntry(server), exposure: "direct" }),
    note: "Pi reads the project's configuration once you trust the folder.",
  },
} satisfies Record<string, AgentConfig>;

export type AgentName = keyof typeof AGENTS;
export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[];
