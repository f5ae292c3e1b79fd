export { checkStore, type StoreCheck } from "./check.js";
export { withWritersStopped } from "./locks.js";
export {
  abortMerge,
  type MergeOptions,
  type MergeRequest,
  type MergeSummary,
  mergeStore,
  recoverMerge,
} from "./merge.js";
export { requireNoPendingMerge } from "./merge-journal.js";
export { compact, dropStreams, findOrphans, type StoreUsage, storeUsage, streamBytes } from "./retention.js";
