// An agent does not see a rollback, and would build on files that are gone. So its next prompt carries a note.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseSessionId } from "@turnal/event-log";
import { errorCode, readTextFile, writeFileAtomic } from "@turnal/platform";
import type { Layout } from "@turnal/workspace";

const MAX_LINES = 2;

/** Outside the workspace, so that nothing in a repository can put words into a prompt. */
const noteFile = ({ runtime }: Layout, sessionId: string): string => join(runtime, "notes", parseSessionId(sessionId));

/** Leaves one line for each session's next prompt. Only the latest two lines wait. */
export function leaveUndoNote(layout: Layout, sessionIds: string[], line: string): void {
  try {
    for (const file of sessionIds.map((id) => noteFile(layout, id))) {
      const lines = [...(readTextFile(file)?.trimEnd().split("\n") ?? []), line.replace(/\s+/g, " ")];
      writeFileAtomic(file, `${lines.slice(-MAX_LINES).join("\n")}\n`, { durable: false, mode: 0o600 });
    }
  } catch (error) {
    // Only an agent's sandbox forbids it, and that agent knows what it ran.
    if (!errorCode(error)) throw error;
  }
}

/** The waiting lines, once. Without any, it costs a prompt one system call. */
export function takeUndoNote(layout: Layout, sessionId: string): string {
  const file = noteFile(layout, sessionId);
  if (!existsSync(file)) return "";
  const note = readTextFile(file) ?? "";
  rmSync(file, { force: true });
  return note;
}
