export { ancestorsOf, type BytePath, diskPaths, pathText, toBytePath } from "./byte-path.js";
export { type Checkpoint, CheckpointWriter, type CommitOptions, type Committable } from "./checkpoint-writer.js";
export { collectGarbage, measureGarbage } from "./collect.js";
export { wasDenied, wasLeftOut } from "./coverage.js";
export { type DerivedCheckpoint, deriveCheckpoint, storeBlob } from "./derive.js";
export { folderPermissions, type Manifest, type SkipReason } from "./manifest.js";
export { applyDifferences, type MaterialiseOptions, materialise } from "./materialise.js";
export { listRefs, readRef, removeRef, sessionRef, writeRef } from "./objects/refs.js";
export { needsPacking, packObjects } from "./packing.js";
export { streamBlobPatch } from "./read/blob-patch.js";
export {
  type CheckpointState,
  compareStates,
  type FileDifference,
  listFiles,
  readCheckpoint,
  readCheckpoints,
  type StoredFile,
} from "./read/checkpoint-state.js";
export {
  type ChangedFile,
  type Changes,
  changedFiles,
  changedFilesOfEach,
  type DiffRange,
  streamPatch,
} from "./read/diff.js";
export { hashOnDisk } from "./read/disk-file.js";
export { type LogAnchor, readLogAnchors } from "./read/log-anchors.js";
export { type ObjectPiece, readObjects, streamObjects, verifyObjects } from "./read/object-stream.js";
export { changesOfSteps, type StepChange, treesOf } from "./read/step-changes.js";
export { createRepository } from "./repository.js";
export type { SnapshotProgress } from "./scan/read-files.js";
export type { Snapshot, SnapshotOptions } from "./snapshotter.js";
export { EnvSecrets } from "./surface/env-secrets.js";
export { type GitState, readGitState } from "./surface/git-state.js";
export { isReservedName, restoreTemporaryName } from "./surface/surface.js";
export {
  checkObjects,
  copyObjects,
  exportObjects,
  type ForeignTree,
  missingObjects,
  movePacks,
  readIgnoreFiles,
} from "./transfer.js";
