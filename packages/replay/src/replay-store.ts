import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AppError, isInside, readTextFile, realPath, unlessMissing, writeFileAtomic } from "@turnal/platform";
import type { UserFolders } from "@turnal/workspace";

const REPLAY_VERSION = 1;

/** A folder that shows one checkpoint of a project. */
export interface Replay {
  id: string;
  root: string;
  folder: string;
  commit: string;
  /** Unset for a checkpoint outside any turn. */
  at?: { sessionId: string; turn: number; phase?: "pre" | "post" | undefined } | undefined;
  /** The turns that `next` and `prev` keep within, if a range was given. */
  turns?: [first: number, last: number] | undefined;
  /** `stop` leaves its folder. */
  kept: boolean;
  usedAt: string;
}

/** In the user's state folder, because a record names a folder that will be deleted. */
export const replaysFolder = ({ state }: UserFolders): string => join(state, "replays");

export function saveReplay(user: UserFolders, replay: Replay): Replay {
  const used = { ...replay, usedAt: new Date().toISOString() };
  writeFileAtomic(
    join(replaysFolder(user), `${replay.id}.json`),
    JSON.stringify({ version: REPLAY_VERSION, ...used }),
    { mode: 0o600 },
  );
  return used;
}

export function deleteRecord(user: UserFolders, { id }: Replay): void {
  for (const suffix of ["json", "lock"]) rmSync(join(replaysFolder(user), `${id}.${suffix}`), { force: true });
}

/** The replays of one project or of all, the last used first. */
export function listReplays(user: UserFolders, root?: string): Replay[] {
  const names = (unlessMissing(() => readdirSync(replaysFolder(user))) ?? []).filter((name) =>
    /^\w+\.json$/.test(name),
  );
  return names
    .flatMap((name) => readRecord(join(replaysFolder(user), name)))
    .filter((replay) => replay.root === (root ?? replay.root))
    .sort((left, right) => (left.usedAt < right.usedAt ? 1 : -1));
}

/** The replay whose folder holds this path. */
export function replayAround(user: UserFolders, path: string): Replay | undefined {
  return listReplays(user).find(({ folder }) => isInside(folder, realPath(path)));
}

function readRecord(path: string): Replay[] {
  const text = readTextFile(path);
  try {
    if (text === undefined) return [];
    const { version, ...replay } = JSON.parse(text);
    if (version !== REPLAY_VERSION) throw new RangeError(`format ${version}`);
    return [replay];
  } catch (cause) {
    const hint = "Delete that file; the replay's folder is not affected.";
    throw new AppError("damaged-replay", `${path} is damaged, or from a newer Turnal.`, { hint, cause });
  }
}
