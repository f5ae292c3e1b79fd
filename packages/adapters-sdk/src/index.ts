export type { Adapter, HookProblem, InstallOptions, JsonObject, SettingsEdit, SettingsFile } from "./adapter.js";
export type { AgentEvent, HookReport, ToolUse } from "./events.js";
export { type HookLineOptions, hookLine } from "./hook-line.js";
export {
  findGroupedHooks,
  type HookEntry,
  inspectGroupedHooks,
  installGroupedHooks,
  listAt,
  removalEdits,
} from "./settings-edits.js";
