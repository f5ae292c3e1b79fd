/** What an agent did, in words that are the same for every agent. */
export type AgentEvent = {
  /** The agent's own unique name for this event. A second event with the same name is dropped. */
  sourceId?: string | undefined;
} /** A fork that does not name its parent may give the `providerTurnId` of the last turn that it took over. */ & (
  | {
      type: "session.start";
      source?: string;
      parentTurnId?: string;
      parentSessionId?: string;
      parentToolUseId?: string;
    }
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
      /** The change is on disk already, so the last recorded state counts as the one before it. */
      alreadyApplied?: boolean;
      /** A tool that runs alone and reports no failure. A call of it that is still open has failed. */
      endsFailed?: string;
    })
  | (ToolUse & { type: "tool.result"; output: unknown; isError?: boolean })
  /** With `ownSession`, its later hooks give its id as the session, and are still recorded under its parent. */
  | { type: "subagent.start"; ownSession?: boolean }
  | { type: "subagent.stop"; text?: string; transcriptPath?: string }
  /** An `interim` reply may come at any point, and does not reopen a turn that has ended. */
  | { type: "reply"; text: string; interim?: boolean }
  /** The model answered, so a turn that ended in failure has gone on after all. */
  | { type: "recovered" }
  | { type: "turn.finish"; outcome: "completed" | "interrupted" | "failed"; error?: string }
);

export interface ToolUse {
  toolName: string;
  /** Without it, a result is paired with the latest open call of the same tool. */
  toolUseId?: string;
  /** Without an id, a result is paired with the open call that has the same key, if there is one. */
  inputKey?: string;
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
  /** A report with the same fingerprint as the one just before it is a second delivery. */
  fingerprint?: string;
  /** Set when a subagent acted. */
  agentId?: string;
  agentType?: string;
}
