import { posix, win32 } from "node:path";
import { type BytePath, pathText } from "@turnal/checkpoint-store";
import { fromRoot, intentBehind } from "./intent.js";
import { type Actor, type Author, timeAt } from "./model.js";
import type { Action, Trace } from "./trace.js";

export interface TracedTurn {
  streamId: string;
  number: number;
  trace: Trace;
}

/** An action, or without a turn a rollback. */
interface Window {
  action: Action;
  turn: TracedTurn | undefined;
}

/** An action that never reported its end is suspected of no step that begins later than this after it. */
const SUSPICION_MS = 30 * 60_000;
const UNSURE_RANK = 4;
export const END_OF_TIME = "~";

/** Decides who changed a file between two snapshots, from the actions that were running. Ask in order of time. */
export class Authorship {
  readonly #root: string;
  readonly #waiting: Window[];
  #running: Window[] = [];
  #strays: Window[] = [];

  constructor(root: string, turns: TracedTurn[], rollbacks: Pick<Action, "from" | "to">[]) {
    const windows: Window[] = [
      ...turns.flatMap((turn) =>
        (turn.trace.whole ? [turn.trace.whole] : turn.trace.actions).map((action) => ({ action, turn })),
      ),
      ...rollbacks.map((span): Window => ({ action: { ...span, basis: "exact" }, turn: undefined })),
    ];
    this.#root = root;
    this.#waiting = windows.sort((left, right) => (left.action.from < right.action.from ? 1 : -1));
  }

  /** Moves on to the step between these two positions, in which these files changed. */
  enter(from: string, to: string, changed: BytePath[] = []): void {
    while ((this.#waiting.at(-1)?.action.from ?? to) < to) this.#running.push(this.#waiting.pop() as Window);
    const hasLapsed = (action: Action): boolean =>
      action.basis === "unfinished" && Date.parse(timeAt(from)) - Date.parse(timeAt(action.from)) > SUSPICION_MS;
    this.#running = this.#running.filter(({ action }) => (action.to ?? END_OF_TIME) > from && !hasLapsed(action));
    // An edit that succeeded and did not change the file it named wrote through a link, or under another spelling.
    this.#strays = this.#running.filter(
      ({ action }) =>
        action.file !== undefined &&
        action.from === from &&
        action.to === to &&
        !action.failed &&
        !changed.some((path) => this.#names(action.file as string, pathText(path))),
    );
  }

  authorOf(bytePath: BytePath): Author {
    if (this.#running.some(({ turn }) => !turn)) return { kind: "rollback", actors: [] };
    const path = pathText(bytePath);
    const able = this.#running.filter(({ action: { file } }) => file === undefined || this.#names(file, path));
    const best = Math.min(...able.map(rankOf));
    const suspects =
      best >= UNSURE_RANK && this.#strays.length > 0 ? this.#strays : able.filter((window) => rankOf(window) === best);
    const [first] = suspects;
    if (!first?.turn || suspects.every(({ action }) => action.git === "alone")) {
      return { kind: "outside", reason: first && "git", actors: [] };
    }
    const actors = suspects.map(actorOf);
    if (suspects.some(({ turn }) => turn !== first.turn)) return { kind: "concurrent", actors };
    const { basis } = first.action;
    if (basis === "unfinished" || basis === "no-tools") return { kind: "ambiguous", reason: basis, actors };
    if (suspects.some(({ action }) => action.git)) return { kind: "ambiguous", reason: "git-and-more", actors };
    if (actors.some(({ agentId }) => agentId !== first.action.agentId))
      return { kind: "ambiguous", reason: "actions", actors };

    const { intents } = first.turn.trace;
    const [intent, ...others] = suspects.map(({ action }) => intentBehind(intents, action, path, this.#root));
    if (intent === "unclear" || others.some((other) => other === "unclear" || other?.event_seq !== intent?.event_seq)) {
      return { kind: "ambiguous", reason: "intents", actors };
    }
    return { kind: "turn", actors: actors.slice(0, 1), intent };
  }

  #names(file: string, path: string): boolean {
    const named = fromRoot(this.#root, file);
    if (named.toLowerCase() === path.toLowerCase()) return true;
    // The project may have moved since, or the agent may have been in a subfolder.
    if (posix.isAbsolute(named) || win32.isAbsolute(named)) return named.endsWith(`/${path}`);
    return !win32.isAbsolute(file) && path.endsWith(`/${named.replace(/^(\.\.\/)+/, "")}`);
  }
}

/** The surest evidence wins: a tool that names the file, then a command between two snapshots, then the rest. */
function rankOf({ action: { basis, file, seq } }: Window): number {
  if (basis === "unfinished" || basis === "no-tools") return UNSURE_RANK;
  return file !== undefined ? 0 : basis === "exact" ? 1 : seq !== undefined ? 2 : 3;
}

function actorOf({ action: { tool, agentId, agentType }, turn }: Window): Actor {
  const { streamId, number } = turn as TracedTurn;
  return { streamId, turn: number, tool, agentId, agentType };
}
