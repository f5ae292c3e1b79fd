export { appendAttachment, readAttachedValue, readAttachment } from "./attachments.js";
export type { CasePayloads } from "./case-events.js";
export { commitsNeededBy } from "./commits.js";
export {
  type AttachedValue,
  type Attachment,
  type ChangeSummary,
  type CheckpointPayload,
  type EventDraft,
  type EventOf,
  type EventPayloads,
  type EventType,
  type LogEvent,
  type ModelRequest,
  REDACTED,
  type RollbackPayload,
  type SnapshotRef,
  type TranscriptCursor,
  type TurnOutcome,
  type UserGit,
  WORKSPACE_SESSION,
} from "./events.js";
export { type LogEntry, type ReadOptions, readEventsOfType, readLog, readLogBackward } from "./reader.js";
export type { ChainTip } from "./record.js";
export { listStreams, parseSessionId, type Stream, streamOf } from "./stream.js";
export { endsAtPresent, foldTurn, MANUAL_ADAPTER, type OpenCall, type Turn, type TurnCheckpoint } from "./turn.js";
export { LogWriter } from "./writer.js";
