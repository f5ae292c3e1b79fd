export {
  deniedGlobs,
  type FileCause,
  findHistory,
  type RecordedHistory,
  requireHistory,
} from "./history/recorded-history.js";
export { type ExplainedReason, type Flagged, StaleFlags } from "./stale-flags.js";
