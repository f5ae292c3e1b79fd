export { type RawRecord, rawRecordsOf, withContent } from "./event-content.js";
export { type Damage, History, type OpenOptions } from "./history.js";
export type { RecordedTurn, Session, Target, WorkspaceEvent } from "./model.js";
export { endCommit, resolveRange, resolveSession, resolveTarget, resolveTurn, turnTarget } from "./targets.js";
