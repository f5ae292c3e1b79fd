import { findHooks, HOST_TIMEOUT_SECONDS, hookLine, hookSettings, type SettingsFile } from "@turnal/adapters-sdk";

/** Codex allows these no more than three seconds. */
const BRIEF_EVENTS = ["Interrupt", "SessionEnd"];
const EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "SubagentStart",
  "SubagentStop",
  "Stop",
];

// Codex asks for approval again whenever an entry changes.
const hooksFile = hookSettings({
  path: ".codex/hooks.json",
  layout: "grouped",
  events: [...EVENTS, ...BRIEF_EVENTS],
  entry: (event, { command }) => ({
    type: "command",
    command: hookLine({ command, adapter: "codex", dialect: "any-shell" }),
    commandWindows: `${command} codex-hook`,
    timeout: BRIEF_EVENTS.includes(event) ? 3 : HOST_TIMEOUT_SECONDS,
  }),
});

const configFile: SettingsFile = {
  path: ".codex/config.toml",
  personal: false,
  retired: true,
  install: hooksFile.remove,
  remove: hooksFile.remove,
  inspect: (settings) => findHooks(settings).map(({ event }) => ({ event, kind: "changed" })),
};

export const settingsFiles: SettingsFile[] = [hooksFile, configFile];
