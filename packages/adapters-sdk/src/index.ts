export type {
  Adapter,
  HookProblem,
  InstallOptions,
  JsonObject,
  Launch,
  PluginFile,
  SettingsEdit,
  SettingsFile,
  TrustProbe,
} from "./adapter.js";
export type { AgentEvent, HookReport, ToolUse } from "./events.js";
export { contentText, countAt, isObject, itemsAt, requireText, textAt, valueAt } from "./fields.js";
export { type HookLineOptions, hookLine, isTurnalHook } from "./hook-line.js";
export { type FoundHook, findHooks, HOST_TIMEOUT_SECONDS, type HookSettings, hookSettings } from "./hook-settings.js";
export { PLUGIN_MARK, pluginResponse, pluginText } from "./plugin-file.js";
export {
  ADAPTER_NAME,
  EVENT_TYPES,
  EXECUTABLE_PREFIX,
  LIMITS,
  type Manifest,
  PROTOCOL,
  PROTOCOL_VERSION,
  type ProtocolEvent,
  parseEvents,
} from "./protocol/messages.js";
export { type ProtocolAdapter, serve } from "./protocol/serve.js";
export { asProtocolAdapter, reportOfEvents } from "./protocol/translate.js";
export { listAt, removalEdits } from "./settings-edits.js";
export { completion, contextResponse, type ToolCall, type ToolEvents, type ToolNames, toolEvents } from "./tools.js";
export type {
  TokenUsage,
  TranscriptDatabase,
  TranscriptFiles,
  TranscriptOwner,
  TranscriptPlace,
  TranscriptRow,
  Transcripts,
} from "./transcripts.js";
