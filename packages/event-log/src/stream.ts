import { hash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { AppError, unlessMissing } from "@turnal/platform";

/** One session's log in one worktree. */
export interface Stream {
  streamId: string;
  worktreeId: string;
  sessionId: string;
  path: string;
  attachmentPath: string;
}

/** Trims and lower-cases a session id, and refuses one that could not be a file or Git ref name. */
export function parseSessionId(given: string): string {
  const id = given.trim().toLowerCase();
  if (isSessionId(id)) return id;
  throw new AppError("invalid-session", `${JSON.stringify(given.slice(0, 140))} is not a valid session id.`, {
    hint: "Use at most 128 letters, digits, dots, dashes and underscores, starting with a letter or digit.",
  });
}

function isSessionId(id: string): boolean {
  return /^[a-z0-9][a-z0-9._-]{0,127}$/.test(id) && !/\.\.|\.$|\.lock$/.test(id);
}

export function streamOf(logFolder: string, worktreeId: string, sessionId: string): Stream {
  // The prefix keeps ids such as "con" usable on Windows.
  const base = join(logFolder, worktreeId, `session-${parseSessionId(sessionId)}`);
  return {
    streamId: `stream_${hash("sha256", `${worktreeId}/${sessionId}`).slice(0, 32)}`,
    worktreeId,
    sessionId,
    path: `${base}.jsonl`,
    attachmentPath: `${base}.data`,
  };
}

export function listStreams(logFolder: string): Stream[] {
  const namesIn = (folder: string): string[] => unlessMissing(() => readdirSync(folder)) ?? [];
  return namesIn(logFolder)
    .filter((name) => name.startsWith("wt_"))
    .flatMap((worktreeId) =>
      namesIn(join(logFolder, worktreeId)).flatMap((name) => {
        const sessionId = name.match(/^session-(.+)\.jsonl$/)?.[1];
        return sessionId && isSessionId(sessionId) ? [streamOf(logFolder, worktreeId, sessionId)] : [];
      }),
    );
}
