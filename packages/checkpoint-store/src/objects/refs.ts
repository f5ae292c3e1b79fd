import { closeSync, constants, openSync, readdirSync, readFileSync, rmSync, writeSync } from "node:fs";
import { join, relative } from "node:path";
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

/** Needs the worktree's lock. The commits stay until garbage collection. */
export function removeRef(gitFolder: string, ref: string): void {
  const packedPath = join(gitFolder, "packed-refs");
  const lines = (readTextFile(packedPath) ?? "").split("\n");
  const kept = lines.filter((line) => line.slice(41) !== ref);
  if (kept.length < lines.length) writeFileAtomic(packedPath, kept.join("\n"), { followLink: false });
  rmSync(join(gitFolder, ref), { force: true });
}

/** Every ref in the repository, whoever made it. */
export function listRefs(gitFolder: string): Map<string, string> {
  const entries = readdirSync(join(gitFolder, "refs"), { recursive: true, withFileTypes: true });
  const loose = entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(gitFolder, join(entry.parentPath, entry.name)));
  const packed = [...(readTextFile(join(gitFolder, "packed-refs")) ?? "").matchAll(/^[0-9a-f]{40} (.+)$/gm)];
  const names = [...packed.map(([, ref]) => ref as string), ...loose.map((ref) => ref.replaceAll("\\", "/"))];
  return new Map(names.map((ref) => [ref, readRef(gitFolder, ref) ?? "0".repeat(40)]));
}
