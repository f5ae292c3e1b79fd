import type { BytePath } from "@turnal/checkpoint-store";
import type { RecordedTurn, Target } from "../model.js";

/** A turn, and the action in it if snapshots tell. */
export interface Actor {
  streamId: string;
  turn: number;
  tool?: string | undefined;
  agentId?: string | undefined;
  agentType?: string | undefined;
}

/** What the agent said, and how well that fits one change. The fields are named as `turnal blame --json` prints them. */
export interface JudgedIntent {
  problem: string;
  scope?: string[] | undefined;
  evidence?: string[] | undefined;
  event_seq: number;
  status: "captured" | "late" | "out_of_scope" | "late_out_of_scope" | "redacted";
  timing: "before" | "after";
  confidence: "high" | "low";
  agent_id?: string | undefined;
  agent_type?: string | undefined;
  redacted?: boolean | undefined;
}

/** Who made a change, as far as the snapshots tell. */
export interface Author {
  /**
   * `baseline`: it was there when first captured. `outside`: no agent action made it. `rollback`: Turnal restored it.
   * `ambiguous`: one turn may have made it, or did and its statement is unclear. `concurrent`: one of several did.
   */
  kind: "baseline" | "turn" | "ambiguous" | "concurrent" | "outside" | "rollback";
  /** Why it is not simply one turn's. With `actions` or `intents`, the turn itself is certain. */
  reason?: "git" | "git-and-more" | "unfinished" | "no-tools" | "actions" | "intents" | undefined;
  /** The turn that made it, or those that may have. */
  actors: Actor[];
  intent?: JudgedIntent | undefined;
}

/** What happened to one file between two neighbouring snapshots of a worktree. */
export interface FileChange {
  /** Sorts in the order of events, and begins with the time. */
  position: string;
  path: BytePath;
  oldPath: BytePath | null;
  oldBlob: string | null;
  newBlob: string | null;
  fromCommit: string;
  toCommit: string;
  author: Author;
}

/** Every recorded change to the files of each worktree, in order, with its author. */
export interface Timeline {
  /** The changes that a turn made or may have made, oldest first. */
  changesOf(turn: RecordedTurn): FileChange[];
  /** This worktree's changes after one position, up to and including another. */
  changesBetween(after: string, upTo: string): FileChange[];
  /** The changes to a file or, with `beneath`, to all at, in or renamed from a file or folder. Oldest first. */
  changesTo(path: BytePath, options?: { beneath?: boolean; worktreeId?: string }): FileChange[];
  /** This worktree's newest snapshot. */
  latest(): { commit: string; position: string } | undefined;
  /** Who is answerable for a change to a file since that snapshot. */
  authorOfPresent(path: BytePath): Author;
  /** Where a snapshot stands among the changes. */
  positionOf(target: Pick<Target, "commit" | "turn">): string | undefined;
  turnOf(actor: Actor): RecordedTurn | undefined;
}

export const timeAt = (position: string): string => position.split(" ", 1)[0] as string;

/** Whether the snapshots leave no doubt of the turn, whatever doubt there is of the action or the intent. */
export function isCertain({ kind, reason }: Author): boolean {
  return kind === "turn" || (kind === "ambiguous" && (reason === "actions" || reason === "intents"));
}
