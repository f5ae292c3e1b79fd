import { type History, resolveRange, resolveSession, resolveTarget, type Target } from "@turnal/history";
import { AppError } from "@turnal/platform";
import type { Replay } from "./replay-store.js";

export type Stop = Target & { commit: string };

/** Where a replay begins: at a checkpoint, at the start of a session, or at the start of a range `SESSION:A..B`. */
export function resolveStart(history: History, name: string): { stop: Stop; turns?: Replay["turns"] } {
  const [first = "", last] = name.split("..");
  if (last !== undefined) {
    const [from, to] = resolveRange(history, first, last);
    if (from.turn && from.turn.sessionId === to.turn?.sessionId && from.turn.number <= to.turn.number) {
      return { stop: requireStop(from), turns: [from.turn.number, to.turn.number] };
    }
    throw new AppError("invalid-target", `"${name}" is not a range of one session's turns.`, {
      hint: "Write it as claude-7f2a:2..5.",
    });
  }
  const target = resolveTarget(history, name);
  const namesSession =
    target.turn && target.label.startsWith(target.turn.label) && !/:|^\s*(latest|\d{1,6})\s*$/i.test(name);
  return { stop: (namesSession && stopsOf(history, target.turn?.sessionId as string)[0]) || requireStop(target) };
}

export function requireStop(target: Target): Stop {
  if (target.commit) return { ...target, commit: target.commit };
  throw new AppError("turn-open", `${target.turn?.label} is still open, so its end has no checkpoint.`, {
    hint: `Its start is ${target.turn?.label}:pre.`,
  });
}

/** The checkpoint that a replay shows, and those before and after it. */
export function placeOf(
  history: History,
  { at, turns, commit }: Replay,
): { here: Stop; prev?: Stop | undefined; next?: Stop | undefined } {
  const stops =
    at && history.sessions.some(({ id }) => id === at.sessionId) ? stopsOf(history, at.sessionId, turns) : [];
  const order = (number = 0, phase?: string): number => number + (phase === "pre" ? 0 : phase === "post" ? 0.5 : 0.25);
  const distance = ({ turn, phase }: Stop): number => order(turn?.number, phase) - order(at?.turn, at?.phase);
  const turn = stops.find((stop) => stop.turn?.number === at?.turn)?.turn;
  return {
    here: stops.find((stop) => distance(stop) === 0) ?? { commit, label: commit.slice(0, 12), turn },
    prev: stops.findLast((stop) => distance(stop) < 0),
    next: stops.find((stop) => distance(stop) > 0),
  };
}

function stopsOf(history: History, sessionId: string, [first, last] = [1, Number.POSITIVE_INFINITY]): Stop[] {
  const turns = history
    .turnsOf(resolveSession(history, sessionId))
    .filter(({ number }) => number >= first && number <= last);
  return turns.reverse().flatMap((turn) =>
    (["pre", "post"] as const).flatMap((phase) => {
      const commit = turn[phase]?.commit_sha;
      return commit ? { commit, label: `${turn.label}:${phase}`, turn, phase } : [];
    }),
  );
}
