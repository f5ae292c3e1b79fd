export { type FollowOptions, followTranscripts } from "./follow.js";
export { type ImportOptions, type ImportResult, importSessions, type SessionImport } from "./import.js";
