import type { Adapter } from "@turnal/adapters-sdk";
import { ADAPTER_NAME, settingsFiles } from "./settings.js";
import { translate } from "./translate.js";

export const claudeAdapter: Adapter = {
  name: ADAPTER_NAME,
  agent: "claude",
  displayName: "Claude Code",
  traces: [".claude", "CLAUDE.md"],
  settingsFiles,
  trustStep: "Trust this folder when Claude Code asks. Restart any session that is already running here.",
  translate,
  respond: (_hook, context) =>
    context
      ? JSON.stringify({ hookSpecificOutput: { hookEventName: "UserPromptSubmit", additionalContext: context } })
      : "",
};
