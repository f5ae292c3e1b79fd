import { join } from "node:path";
import { acquireLock, type FileLock, withLock } from "@turnal/platform";
import { viewOf, type Workspace, worktreesOf } from "@turnal/workspace";

const WAIT_MS = 60_000;

/** Merges, drops and garbage collections run one at a time. Recording does not wait for this lock. */
export function withMaintenanceLock<T>({ layout }: Workspace, purpose: string, work: () => Promise<T>): Promise<T> {
  return withLock(join(layout.log, "maintenance.lock"), { purpose, timeoutMs: WAIT_MS }, work);
}

/** Holds the lock of every worktree that can record, including any that appears while the others are taken. */
export async function withWritersStopped<T>(
  workspace: Workspace,
  purpose: string,
  work: () => Promise<T> | T,
): Promise<T> {
  const held = new Map<string, FileLock>();
  try {
    for (;;) {
      const waiting = worktreesOf(workspace).filter(({ id, kind }) => kind !== "imported" && !held.has(id));
      if (waiting.length === 0) return await work();
      for (const worktree of waiting) {
        held.set(
          worktree.id,
          await acquireLock(viewOf(workspace, worktree).layout.lock, { purpose, timeoutMs: WAIT_MS }),
        );
      }
    }
  } finally {
    for (const lock of held.values()) lock.release();
  }
}
