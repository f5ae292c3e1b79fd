import { type History, type RecordedTurn, resolveSession, type Session } from "@turnal/history";
import { AppError } from "@turnal/platform";

/** An open turn that has been silent for longer was abandoned. */
const AT_WORK_MS = 30 * 60_000;
const SESSIONS_PER_PAGE = 50;
const LISTED_TEXT = 300;

export interface SessionName {
  /** Names the session in an address. */
  key: string;
  label: string;
  /** Its place among the sessions by their start, so that neighbours get different colours. */
  order: number;
}

export interface TurnName {
  session: SessionName;
  number: number;
  label: string;
  /** Its beginning only. */
  prompt: string | undefined;
}

export interface SessionEntry extends SessionName {
  id: string;
  adapter: string | undefined;
  model: string | undefined;
  turns: number;
  firstPrompt: string | undefined;
  lastActivityAt: string | undefined;
  isWorking: boolean;
  damage: string[];
}

export interface SessionList {
  total: number;
  pageSize: number;
  sessions: SessionEntry[];
}

export const brief = (text: string | undefined): string | undefined => text?.trim().slice(0, LISTED_TEXT);

export function isAtWork({ finishedAt, lastActivityAt }: RecordedTurn): boolean {
  return !finishedAt && Date.now() - Date.parse(lastActivityAt) < AT_WORK_MS;
}

/** One session may have worked in several worktrees. */
const keyOf = ({ id, isHere, worktreeId }: Session): string => (isHere ? id : `${id}~${worktreeId.slice(3, 11)}`);

function sessionName({ sessions }: History, session: Session): SessionName {
  const order = sessions.filter(({ firstActivityAt = "" }) => firstActivityAt < (session.firstActivityAt ?? "")).length;
  return { key: keyOf(session), label: session.label, order };
}

export function turnName(history: History, { session, number, label, prompt }: RecordedTurn): TurnName {
  return { session: sessionName(history, session), number, label, prompt: brief(prompt) };
}

export function findSession(history: History, key: string): Session {
  return history.allSessions.find((session) => keyOf(session) === key) ?? resolveSession(history, key);
}

export function findTurn(history: History, key: string, number: string): RecordedTurn {
  const session = findSession(history, key);
  const turn = /^\d{1,9}$/.test(number) ? history.turn(session, Number(number)) : undefined;
  if (turn) return turn;
  throw new AppError("unknown-target", `${session.label} has no turn ${number.slice(0, 20)}.`);
}

export function sessionEntry(history: History, session: Session): SessionEntry {
  const { id, adapter, model, turnCount: turns, damage } = session;
  const lastActivityAt = session.lastTurnAt ?? session.lastActivityAt;
  const isWorking = history.turnsOf(session, 1).some(isAtWork);
  const firstPrompt = brief(history.turn(session, 1)?.prompt);
  return {
    ...sessionName(history, session),
    id,
    adapter,
    model,
    turns,
    firstPrompt,
    lastActivityAt,
    isWorking,
    damage,
  };
}

export function sessionList(history: History, offset: number): SessionList {
  const sessions = history.sessions.slice(offset, offset + SESSIONS_PER_PAGE).map((one) => sessionEntry(history, one));
  return { total: history.sessions.length, pageSize: SESSIONS_PER_PAGE, sessions };
}
