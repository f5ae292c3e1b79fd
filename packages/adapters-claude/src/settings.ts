import {
  findHooks,
  HOST_TIMEOUT_SECONDS,
  hookLine,
  hookSettings,
  listAt,
  removalEdits,
  type SettingsFile,
} from "@turnal/adapters-sdk";

export const ADAPTER_NAME = "claude-code";

const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "PostToolBatch",
  "SubagentStart",
  "SubagentStop",
  "Stop",
  "StopFailure",
  "SessionEnd",
];

const ALLOW_LIST = ["permissions", "allow"];
const INTENT_RULE = "Bash(turnal intent *)";

function settingsFile(path: string, personal: boolean): SettingsFile {
  const hooks = hookSettings({
    path,
    personal,
    layout: "grouped",
    events: EVENTS,
    // No matcher: Copilot CLI also reads these files, and rejects an empty one.
    entry: (_event, { command }) => ({
      type: "command",
      command: hookLine({ command, adapter: ADAPTER_NAME, projectVariable: "CLAUDE_PROJECT_DIR" }),
      timeout: HOST_TIMEOUT_SECONDS,
    }),
  });
  return {
    ...hooks,
    install(settings, options) {
      const allowed = listAt(settings, ALLOW_LIST).includes(INTENT_RULE);
      const allow = allowed ? [] : [{ path: [...ALLOW_LIST, -1], value: INTENT_RULE }];
      return [...hooks.install(settings, options), ...allow];
    },
    remove(settings) {
      const rules = listAt(settings, ALLOW_LIST).flatMap((rule, at) =>
        rule === INTENT_RULE ? [[...ALLOW_LIST, at]] : [],
      );
      return removalEdits(settings, [...findHooks(settings).map(({ place }) => place), ...rules]);
    },
  };
}

/**
 * The shared file reaches teammates and new worktrees. Started in a subfolder, Claude Code loads only the personal one.
 * Where it loads both, it runs an identical command once.
 */
export const settingsFiles: SettingsFile[] = [
  settingsFile(".claude/settings.json", false),
  settingsFile(".claude/settings.local.json", true),
];
