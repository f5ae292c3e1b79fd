const hookOutput = (additionalContext: string): object => ({
  hookSpecificOutput: { hookEventName: "SessionStart", additionalContext },
});

/** What each agent's session-start hook must print to add context. */
export const BRIEFING_REPLIES = {
  claude: hookOutput,
  codex: hookOutput,
  gemini: hookOutput,
  copilot: (additionalContext: string): object => ({ additionalContext }),
  cursor: (text: string): object => ({ additional_context: text }),
};
