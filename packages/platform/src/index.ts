export { type AtomicWriteOptions, writeFileAtomic } from "./atomic-write.js";
export { AppError, type AppErrorOptions, errorCode, toAppError, unlessMissing } from "./errors.js";
export { acquireLock, type FileLock, type LockOptions, tryLock, withLock } from "./file-lock.js";
export { flushFiles } from "./flush.js";
export { type GitOptions, type GitResult, runGit, streamGit } from "./git.js";
export { inertJson, inertText, readTextFile, shellWord } from "./text.js";
