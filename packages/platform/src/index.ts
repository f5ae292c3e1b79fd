export { type AtomicWriteOptions, writeFileAtomic } from "./atomic-write.js";
export { AppError, type AppErrorOptions, errorCode, toAppError, unlessMissing } from "./errors.js";
export { acquireLock, type FileLock, type LockOptions, tryLock, withLock } from "./file-lock.js";
export { flushFiles } from "./flush.js";
export { isInside, realPath, removeTree } from "./folders.js";
export { type GitOptions, type GitResult, runGit, streamGit } from "./git.js";
export { type MergedLines, mergeLines, type Sides } from "./merge-lines.js";
export { type CapturedOutput, type SupervisedOptions, type SupervisedResult, supervise } from "./supervise.js";
export { inertJson, inertText, readTextFile, shellWord } from "./text.js";
