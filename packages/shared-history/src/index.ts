export { type CommitRelation, turnsAtCommit } from "./commit-links.js";
export { type EnableOptions, enableSharing } from "./enable.js";
export type { RemoteListing } from "./git/remote.js";
export {
  type BlockedTurn,
  Outbox,
  type OutboxSummary,
  previewTurn,
  summariseOutbox,
  type TurnSource,
} from "./outbox.js";
export { type PullResult, pull } from "./pull.js";
export { type PushResult, push, type SyncOptions } from "./push.js";
export { sharingFolder } from "./settings.js";
export {
  forgetDevice,
  type Publisher,
  publishersOf,
  resolveDevice,
  resolveLocator,
  type SharedTurn,
  sharedTurns,
} from "./shared-turns.js";
export { Sharing } from "./sharing.js";
export { type Bundle, locatorOf, type Policy, PROMPT_MODES, type PromptMode } from "./wire/format.js";
