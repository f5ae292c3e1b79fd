import { type Author, isCertain, type RecordedTurn, type Timeline } from "@turnal/history";
import type { Checkpoint } from "./states.js";

export interface Suspect {
  turn: RecordedTurn;
  /** Why the search could not single it out, beyond there being others. */
  doubt: "excluded" | "unfinished" | "uncertain" | undefined;
}

export type Cause =
  | { kind: "turn"; turn: RecordedTurn }
  | { kind: "outside"; byRollback: boolean }
  | { kind: "ambiguous"; suspects: Suspect[]; alsoOutside: boolean };

/** Who changed files between two neighbouring states. A turn that was open but changed nothing is no suspect. */
export function causeBetween(timeline: Timeline, good: Checkpoint, bad: Checkpoint, candidates: RecordedTurn[]): Cause {
  const authors = timeline.changesBetween(good.position, bad.position).map(({ author }) => author);
  const turnsOf = ({ actors }: Author): RecordedTurn[] => actors.flatMap((actor) => timeline.turnOf(actor) ?? []);
  const doubtful = new Set(
    authors.filter((author) => !isCertain(author) && author.reason !== "no-tools").flatMap(turnsOf),
  );
  const searched = new Set(candidates.map(({ label }) => label));
  const suspects = [...new Set(authors.flatMap(turnsOf))].map((turn): Suspect => {
    if (!turn.finishedAt) return { turn, doubt: "unfinished" };
    return { turn, doubt: !searched.has(turn.label) ? "excluded" : doubtful.has(turn) ? "uncertain" : undefined };
  });
  const [only, ...others] = suspects;
  if (!only) return { kind: "outside", byRollback: authors.some(({ kind }) => kind === "rollback") };
  const alsoOutside = authors.some(({ kind }) => kind === "outside" || kind === "rollback");
  return only.doubt || others.length > 0 || alsoOutside
    ? { kind: "ambiguous", suspects, alsoOutside }
    : { kind: "turn", turn: only.turn };
}
