import { type Adapter, contextResponse } from "@turnal/adapters-sdk";
import { settingsFiles } from "./settings.js";
import { transcripts } from "./transcripts.js";
import { translate } from "./translate.js";
import { trustProbe } from "./trust.js";

export const codexAdapter: Adapter = {
  name: "codex",
  agent: "codex",
  displayName: "Codex",
  traces: [".codex"],
  settingsFiles,
  readsMainCheckout: true,
  launch: {
    executables: ["codex"],
    // An attempt's folder is no Git repository.
    promptArguments: ["exec", "--skip-git-repo-check"],
    bypassTrustArguments: ["--dangerously-bypass-hook-trust"],
  },
  trustStep:
    "Start `codex` here, trust the folder and approve Turnal's hooks. Until then Codex skips them without a word, also in its desktop app. `turnal status --probe-agent-capture` checks it.",
  trustProbe,
  transcripts,
  onlyInTranscript: ["failures"],
  translate,
  respond: (_hook, context) => contextResponse("UserPromptSubmit", context),
};
