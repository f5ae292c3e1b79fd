import { closeSync, constants, openSync, readdirSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { readTextFile, unlessMissing, writeFileAtomic } from "@turnal/platform";

/** The ref whose commits are one session's snapshots, newest first. */
export function sessionRef(worktreeId: string, sessionId: string): string {
  return `refs/agent-vcs/${worktreeId}/session-${sessionId}`;
}

export function readRef(gitFolder: string, ref: string): string | undefined {
  const loose = unlessMissing(() => readFileSync(join(gitFolder, ref), "latin1"));
  if (loose !== undefined) return loose.match(/^[0-9a-f]{40}/)?.[0];
  // Someone may have run `git gc` on the store.
  const packed = readTextFile(join(gitFolder, "packed-refs")) ?? "";
  const nameAt = packed.indexOf(` ${ref}\n`);
  return nameAt < 40 ? undefined : packed.slice(nameAt - 40, nameAt);
}

/** Each session's newest commit. */
export function listSessionRefs(gitFolder: string, worktreeId: string): Map<string, string> {
  const prefix = sessionRef(worktreeId, "");
  const loose = unlessMissing(() => readdirSync(join(gitFolder, prefix, ".."))) ?? [];
  const packed = (readTextFile(join(gitFolder, "packed-refs")) ?? "").split("\n").map((line) => line.slice(41));
  const names = [...loose, ...packed.filter((ref) => ref.startsWith(prefix))];
  const sessions = new Set(names.flatMap((name) => name.match(/(?:^|\/)session-([^/]+)$/)?.[1] ?? []));
  return new Map([...sessions].map((id) => [id, readRef(gitFolder, prefix + id) ?? "0".repeat(40)]));
}

/** Needs the store's lock. */
export function writeRef(gitFolder: string, ref: string, commit: string): void {
  const path = join(gitFolder, ref);
  const fd = unlessMissing(() => openSync(path, constants.O_WRONLY | (constants.O_NOFOLLOW ?? 0)));
  if (fd === undefined) {
    writeFileAtomic(path, `${commit}\n`, { durable: false, followLink: false, temporaryFolder: gitFolder });
    return;
  }
  // One write of 41 bytes cannot tear, needs no free space, and spares the flush that ext4 adds to a rename.
  try {
    writeSync(fd, `${commit}\n`, 0);
  } finally {
    closeSync(fd);
  }
}
