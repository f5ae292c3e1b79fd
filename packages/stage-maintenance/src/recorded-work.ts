// What this package needs to know of a recorder such as Turnal. An app supplies it.

export interface WorkTurn {
  /** As the recorder's commands take it, such as `claude-7f2a:3`. */
  label: string;
  lastActivityAt: string;
  outcome: "completed" | "interrupted" | "failed" | "open";
  prompt: string | undefined;
  intents: string[];
  reply: string | undefined;
  changedFiles: string[];
  /** The shell commands that it ran, in order. */
  commands: { command: string; failed: boolean }[];
}

export interface WorkRollback {
  time: string;
  mode: string;
  target: string;
  files: number;
}

/** Oldest first. */
export interface RecordedWork {
  turns: WorkTurn[];
  /** Earlier turns of the period that are not in `turns`. */
  omittedTurns: number;
  rollbacks: WorkRollback[];
}

export interface WorkSource {
  /** The latest `limit` turns after an ISO time, and the rollbacks. */
  workSince(time: string | undefined, limit: number): Promise<RecordedWork>;
}
