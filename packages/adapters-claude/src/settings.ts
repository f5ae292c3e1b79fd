import {
  findGroupedHooks,
  type HookEntry,
  hookLine,
  type InstallOptions,
  inspectGroupedHooks,
  installGroupedHooks,
  type JsonObject,
  listAt,
  removalEdits,
  type SettingsEdit,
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
/** Seconds. Only a backstop: it is above the longest deadline that Turnal can be given. */
const HOST_TIMEOUT = 30;

function wantedHooks({ command }: InstallOptions): Record<string, HookEntry> {
  const line = hookLine({ command, adapter: ADAPTER_NAME, projectVariable: "CLAUDE_PROJECT_DIR" });
  // No matcher: Copilot CLI also reads these files, and rejects an empty one.
  return Object.fromEntries(EVENTS.map((event) => [event, { type: "command", command: line, timeout: HOST_TIMEOUT }]));
}

function install(settings: JsonObject, options: InstallOptions): SettingsEdit[] {
  const allowed = listAt(settings, ALLOW_LIST).includes(INTENT_RULE);
  const allow = allowed ? [] : [{ path: [...ALLOW_LIST, -1], value: INTENT_RULE }];
  return [...installGroupedHooks(settings, wantedHooks(options)), ...allow];
}

function remove(settings: JsonObject): SettingsEdit[] {
  const rules = listAt(settings, ALLOW_LIST).flatMap((rule, at) => (rule === INTENT_RULE ? [[...ALLOW_LIST, at]] : []));
  return removalEdits(settings, [...findGroupedHooks(settings).map(({ place }) => place), ...rules]);
}

const inspect: SettingsFile["inspect"] = (settings, options) => inspectGroupedHooks(settings, wantedHooks(options));

/**
 * The shared file reaches teammates and new worktrees. Started in a subfolder, Claude Code loads only the personal one.
 * Where it loads both, it runs an identical command once.
 */
export const settingsFiles: SettingsFile[] = [
  { path: ".claude/settings.json", personal: false, install, remove, inspect },
  { path: ".claude/settings.local.json", personal: true, install, remove, inspect },
];
