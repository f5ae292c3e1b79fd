import { type Adapter, HOST_TIMEOUT_SECONDS, hookLine, hookSettings } from "@turnal/adapters-sdk";
import { transcripts } from "./transcripts.js";
import { translate, translateBorrowed } from "./translate.js";

const NAME = "copilot-cli";

const hooksFile = hookSettings({
  path: ".github/hooks/turnal.json",
  layout: "flat",
  events: [
    ...["sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse", "postToolUseFailure"],
    ...["subagentStart", "subagentStop", "agentStop", "errorOccurred", "sessionEnd"],
  ],
  // Any failure of preToolUse denies the tool, so both lines exit 0 whatever happens.
  entry: (hook, { command }) => ({
    type: "command",
    bash: hookLine({ command, adapter: NAME, hook }),
    powershell: `try { & ${command} adapter capture ${NAME} ${hook} 2>$null } catch {}; exit 0`,
    timeoutSec: HOST_TIMEOUT_SECONDS,
  }),
});

export const copilotAdapter: Adapter = {
  name: NAME,
  agent: "copilot",
  displayName: "GitHub Copilot CLI",
  traces: [],
  // Files under .github/hooks run for every collaborator.
  explicitOnly: true,
  settingsFiles: [hooksFile],
  launch: { executables: ["copilot"], promptArguments: ["-p"], env: { GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: "true" } },
  trustStep: "Start `copilot` here and trust the folder. Until then `copilot -p` skips the hooks without a word.",
  transcripts,
  onlyInTranscript: ["replies"],
  translate,
  translateBorrowed,
  respond: (_hook, additionalContext) => JSON.stringify({ additionalContext }),
};
