import { type Adapter, contextResponse } from "@turnal/adapters-sdk";
import { ADAPTER_NAME, settingsFiles } from "./settings.js";
import { transcripts } from "./transcripts.js";
import { translate } from "./translate.js";

export const claudeAdapter: Adapter = {
  name: ADAPTER_NAME,
  agent: "claude",
  displayName: "Claude Code",
  traces: [".claude", "CLAUDE.md"],
  settingsFiles,
  trustStep: "Trust this folder when Claude Code asks. Restart any session that is already running here.",
  translate,
  launch: { executables: ["claude"], promptArguments: ["-p"] },
  captureLimit:
    'A program built on the Claude Agent SDK is recorded only if it omits settingSources or includes "project".',
  transcripts,
  respond: (_hook, context) => contextResponse("UserPromptSubmit", context),
};
