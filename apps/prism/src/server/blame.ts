import { listFiles, pathText, readCheckpoint } from "@turnal/checkpoint-store";
import { blame, type History, type Origin } from "@turnal/history";
import { MAX_LINE_LENGTH } from "./diffs.js";
import { type TurnName, turnName } from "./sessions.js";
import { rangeOf } from "./timeline.js";

const LINES_PER_PAGE = 2000;
const FILES_LISTED = 100;
const RECENT_SESSIONS = 5;
const RECENT_TURNS = 10;

export interface OriginView extends Pick<Origin, "kind" | "reason" | "intent" | "time"> {
  turns: TurnName[];
}

export interface BlameView {
  path: string;
  total: number;
  pageSize: number;
  origins: OriginView[];
  /** Runs of lines with one origin. */
  blocks: { origin: number; first: number; lines: string[] }[];
}

export interface FileList {
  total: number;
  /** The recently changed come first. */
  files: { path: string; changedBy: TurnName | undefined }[];
}

export async function blameView(history: History, given: string, offset: number): Promise<BlameView> {
  const { path, lines } = await blame(history, given);
  const origins = new Map<Origin, number>();
  const blocks: BlameView["blocks"] = [];
  for (const { line, text, origin: own } of lines.slice(offset, offset + LINES_PER_PAGE)) {
    const origin = origins.get(own) ?? origins.size;
    origins.set(own, origin);
    if (blocks.at(-1)?.origin !== origin) blocks.push({ origin, first: line, lines: [] });
    blocks.at(-1)?.lines.push(text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}… (cut)` : text);
  }
  const views = [...origins.keys()].map(({ kind, reason, intent, time, turns }) => ({
    kind,
    reason,
    intent,
    time,
    turns: turns.map((turn) => turnName(history, turn)),
  }));
  return { path, total: lines.length, pageSize: LINES_PER_PAGE, origins: views, blocks };
}

/** Each key typed asks again for the same snapshot. */
let listed: { commit: string; paths: Set<string> } | undefined;

/** The files of the newest snapshot whose paths hold every word of the query. */
export async function fileList(history: History, query = ""): Promise<FileList> {
  const { workspace } = history;
  const turns = history.sessions
    .filter(({ isHere }) => isHere)
    .slice(0, RECENT_SESSIONS)
    .flatMap((session) => history.turnsOf(session, RECENT_TURNS).filter(rangeOf))
    .sort((left, right) => right.lastActivityAt.localeCompare(left.lastActivityAt));
  const snapshots = history
    .workspaceEvents()
    .flatMap(({ type, time, payload }) =>
      type === "checkpoint"
        ? { time, commit: payload.commit_sha }
        : type === "rollback"
          ? { time, commit: payload.result_commit_sha }
          : [],
    );
  const marked = snapshots.at(-1);
  const commit = turns[0] && turns[0].lastActivityAt > (marked?.time ?? "") ? turns[0].lastCommit : marked?.commit;
  if (!commit) return { total: 0, files: [] };
  if (listed?.commit !== commit) {
    const stored = await listFiles(workspace, await readCheckpoint(workspace, commit));
    listed = { commit, paths: new Set([...stored.keys()].map(pathText)) };
  }
  const { paths } = listed;
  const changedBy = new Map<string, TurnName>();
  (await history.changesOf(turns.flatMap((turn) => rangeOf(turn) ?? []))).forEach((files, at) => {
    const turn = turns[at];
    for (const path of files.map((file) => pathText(file.path))) {
      if (turn && paths.has(path) && !changedBy.has(path)) changedBy.set(path, turnName(history, turn));
    }
  });
  const words = query
    .toLowerCase()
    .replaceAll("\\", "/")
    .split(/\s+/)
    .map((word) => word.replace(/^\.\//, ""));
  const matches = [...new Set([...changedBy.keys(), ...paths])].filter((path) =>
    words.every((word) => path.toLowerCase().includes(word)),
  );
  return {
    total: matches.length,
    files: matches.slice(0, FILES_LISTED).map((path) => ({ path, changedBy: changedBy.get(path) })),
  };
}
