// The one grammar by which every command names sessions, turns and checkpoints. docs/commands.md lists the forms.
import { endsAtPresent } from "@turnal/event-log";
import { AppError } from "@turnal/platform";
import type { History } from "./history.js";
import { labelPrefix } from "./labels.js";
import type { RecordedTurn, Session, Target } from "./model.js";

type Phase = "pre" | "post";

const MAX_CANDIDATES = 10;
const TURN_NAME = /^(?<session>[^:]+?)(?::(?:turn:)?(?<number>\d+|latest))?(?::(?<phase>pre|post))?$/;
const COMMIT_NAME = /^(?:chk_)?(?<prefix>[0-9a-f]{7,40})$/;

export function resolveSession(history: History, given: string): Session {
  const matches = sessionsMatching(history, given.trim().toLowerCase());
  const [only] = matches;
  if (only && matches.length === 1) return only;
  const describe = ({ label, id, turnCount }: Session): string =>
    `${label}  ${id}, ${turnCount} turn${turnCount === 1 ? "" : "s"}`;
  if (only) throw refusal("ambiguous-target", `"${given}" fits more than one session.`, matches.map(describe));
  throw refusal("unknown-target", `Nothing recorded is named "${given}".`, history.sessions.map(describe));
}

/** A phase in the name is allowed, and ignored. */
export function resolveTurn(history: History, given = "latest"): RecordedTurn {
  const { session: name, number } = parseName(history, given);
  if (name === "latest" && number === undefined) {
    const latest = history.latestTurn();
    if (latest) return latest;
    throw new AppError("no-turns", "No turn has been recorded yet.", {
      hint: "Give your agent a prompt in this project, or run `turnal status` to check the hooks.",
    });
  }
  if (number === undefined && /^\d{1,6}$/.test(name)) {
    const [only, ...others] = history.turnsNumbered(Number(name));
    if (only && others.length === 0) return only;
    if (only)
      throw refusal(
        "ambiguous-target",
        `More than one session has a turn ${name}.`,
        [only, ...others].map(describeTurn),
      );
    // A mistyped turn number must not be taken for the start of some session's id.
    if (name.length < 4) throw refusal("unknown-target", `No session has a turn ${name}.`, recentTurns(history));
  }
  const session = name === "latest" ? resolveTurn(history).session : resolveSession(history, name);
  const turn =
    (number ?? "latest") === "latest" ? history.turnsOf(session, 1)[0] : history.turn(session, Number(number));
  if (turn) return turn;
  const candidates = history.turnsOf(session, MAX_CANDIDATES + 1).map(describeTurn);
  throw refusal("unknown-target", `${session.label} has no turn${number ? ` ${number}` : "s"}.`, candidates);
}

/** A turn's start or end, or any recorded commit. */
export function resolveTarget(history: History, given: string, defaultPhase: Phase = "post"): Target {
  const name = given.trim().toLowerCase();
  const prefix = name.match(COMMIT_NAME)?.groups?.prefix;
  const found = prefix ? history.commitsStartingWith(prefix, MAX_CANDIDATES + 1) : [];
  const [only] = found;
  if (!only) {
    if (prefix && sessionsMatching(history, name).length === 0) {
      const candidates = history.commitsStartingWith("", MAX_CANDIDATES + 1).map(describeCommit);
      throw refusal("unknown-target", `No checkpoint is named "${given}".`, candidates);
    }
    return turnTarget(resolveTurn(history, given), parseName(history, given).phase ?? defaultPhase);
  }
  const sessions = sessionsMatching(history, name);
  if (found.every(({ commit }) => commit === only.commit) && sessions.length === 0) return only;
  const candidates = [...found.map(describeCommit), ...sessions.map(({ label }) => `${label}:latest`)];
  throw refusal("ambiguous-target", `"${given}" fits more than one checkpoint.`, candidates);
}

/** `A..B` runs from the start of A to the end of B. A bare number after the dots is a turn of A's session. */
export function resolveRange(history: History, fromName: string, toName: string): [Target, Target] {
  const from = resolveTarget(history, fromName, "pre");
  const sameSession = from.turn && /^\d{1,6}(:pre|:post)?$/.test(toName);
  return [from, resolveTarget(history, sameSession ? `${from.turn?.session.label}:${toName}` : toName, "post")];
}

export function turnTarget(turn: RecordedTurn, phase: Phase): Target {
  const label = `${turn.label}:${phase}`;
  const commit = phase === "pre" ? turn.pre?.commit_sha : endCommit(turn);
  if (turn.imported) {
    throw new AppError("not-captured", `${turn.label} was imported from a transcript, so it has no checkpoints.`, {
      hint: `\`turnal show ${turn.label} --transcript\` shows what its tools did.`,
    });
  }
  if (commit || (phase === "post" && !turn.finishedAt))
    return { commit, label, worktreeId: turn.session.worktreeId, turn, phase };
  const reason = turn.gaps[0] ?? (turn.session.damage[0] && `Its log is damaged: ${turn.session.damage[0]}.`);
  throw new AppError("not-captured", `The workspace was not captured at ${label}. ${reason ?? ""}`.trim(), {
    hint: `\`turnal show ${turn.label}\` lists the snapshots that the turn does have.`,
  });
}

/** The commit at which a turn ends. An open turn has none if it reaches up to the workspace as it is now. */
export function endCommit(turn: RecordedTurn): string | undefined {
  if (turn.finishedAt) return turn.post?.commit_sha;
  // The present of another worktree is not at hand.
  return endsAtPresent(turn) && turn.session.isHere ? undefined : turn.lastCommit;
}

function parseName(history: History, given: string): { session: string; number?: string; phase?: Phase } {
  const groups = given.trim().toLowerCase().match(TURN_NAME)?.groups;
  if (groups) return groups as { session: string };
  const message = `"${given}" is not the name of a turn. Use SESSION:NUMBER, with :pre or :post for its start or end.`;
  throw refusal("invalid-target", message, recentTurns(history));
}

/** Where one id stands in several worktrees, it means this worktree's. */
function sessionsMatching({ allSessions }: History, name: string): Session[] {
  const tests: ((session: Session) => boolean)[] = [
    ({ id }) => id === name,
    ({ label }) => label === name,
    (session) => session.id.startsWith(name) || (labelPrefix(session) + session.id).startsWith(name),
  ];
  const matches = tests.map((fits) => allSessions.filter(fits)).find((found) => found.length > 0) ?? [];
  const here = new Set(matches.flatMap(({ id, isHere }) => (isHere ? id : [])));
  return matches.filter(({ id, isHere }) => isHere || !here.has(id));
}

function recentTurns(history: History): string[] {
  return history.sessions
    .slice(0, MAX_CANDIDATES + 1)
    .flatMap((session) => history.turnsOf(session, 1).map(describeTurn));
}

function describeTurn({ label, prompt = "" }: RecordedTurn): string {
  return `${label}  ${prompt.slice(0, 60).replace(/\s+/g, " ")}`.trim();
}

function describeCommit({ label, turn, phase, origin, message }: Target): string {
  const what = turn ? `${phase ? "" : "during "}${turn.label}${phase ? `:${phase}` : ""}` : (message ?? origin);
  return `${label}  ${what ?? "after a rollback"}`;
}

function refusal(code: string, message: string, all: string[]): AppError {
  const candidates = all.slice(0, MAX_CANDIDATES);
  const lines = [...candidates, ...(all.length > candidates.length ? ["and more: see `turnal log`"] : [])];
  const hint = all.length > 0 ? ["Candidates:", ...lines].join("\n  ") : "`turnal log` lists what is recorded.";
  return new AppError(code, message, { hint, details: { candidates } });
}
