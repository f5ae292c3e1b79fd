/** What an agent did, in words that are the same for every agent. */
export type AgentEvent = {
  /** The agent's own unique name for this event. A second event with the same name is dropped. */
  sourceId?: string | undefined;
} & (
  | { type: "session.start"; source?: string; parentSessionId?: string; parentToolUseId?: string }
  | { type: "session.end"; reason?: string }
  /** A `synthetic` prompt comes from the agent's host and not from a person, so it continues the last turn. */
  | { type: "prompt"; text: string; synthetic?: boolean }
  | { type: "intent"; problem: string; scope?: string[]; evidence?: string[]; turn?: number }
  | (ToolUse & {
      type: "tool.call";
      input: unknown;
      /** One line for lists: the command, or the file. */
      summary?: string;
      /** Set for a shell tool, whose command may state an intent. */
      shellCommand?: string;
    })
  | (ToolUse & { type: "tool.result"; output: unknown; isError?: boolean })
  | { type: "subagent.start" }
  | { type: "subagent.stop"; text?: string; transcriptPath?: string }
  | { type: "reply"; text: string }
  | { type: "turn.finish"; outcome: "completed" | "interrupted" | "failed"; error?: string }
);

export interface ToolUse {
  toolName: string;
  /** Without it, a result is paired with the latest open call of the same tool. */
  toolUseId?: string;
  /** Whether the tool may change files. If so, the workspace is captured before and after it. */
  mayWrite: boolean;
}

/** All that one hook call said. */
export interface HookReport {
  sessionId: string;
  events: AgentEvent[];
  cwd?: string;
  /** The agent's own name for the turn, which lets late events find it. */
  providerTurnId?: string;
  model?: string;
  permissionMode?: string;
  transcriptPath?: string;
  /** Set when a subagent acted. */
  agentId?: string;
  agentType?: string;
}
