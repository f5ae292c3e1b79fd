import { rmSync } from "node:fs";
import type { BytePath } from "@turnal/checkpoint-store";
import { AppError, readTextFile, writeFileAtomic } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import * as z from "zod/mini";

const JOURNAL_VERSION = 1;

export interface RestoreTarget {
  commit: string;
  /** How the history names it. */
  name: string;
  session?: string | undefined;
  turn?: number | undefined;
  phase?: "pre" | "post" | undefined;
  /** Also restore the project's HEAD, branch and index to the state that this commit holds. */
  gitState?: string | undefined;
  /** Set if the commit is the result of merging what `name` names. */
  merge?: "revert" | "apply" | undefined;
}

/** Such as "rollback to claude-7f2a:3:pre" or "revert of claude-7f2a:3". */
export function describeRestore({ name, merge }: Pick<RestoreTarget, "name" | "merge">): string {
  return merge ? `${merge} of ${name}` : `rollback to ${name}`;
}

/** Exists from just before a restore's first change until its event is in the log. */
export interface Journal {
  phase: "restoring" | "restored";
  started_at: string;
  target: RestoreTarget;
  safety: { commit: string; ref: string; gitState?: string | undefined };
  /** Every file and folder that the restore meant to change. */
  paths: BytePath[];
}

const commit = z.string().check(z.regex(/^[0-9a-f]{40}$/));
const journalSchema = z.object({
  version: z.literal(JOURNAL_VERSION),
  phase: z.enum(["restoring", "restored"]),
  started_at: z.string(),
  target: z.object({
    commit,
    name: z.string(),
    session: z.optional(z.string()),
    turn: z.optional(z.number()),
    phase: z.optional(z.enum(["pre", "post"])),
    gitState: z.optional(commit),
    merge: z.optional(z.enum(["revert", "apply"])),
  }),
  safety: z.object({ commit, ref: z.string(), gitState: z.optional(commit) }),
  paths: z.array(z.string().check(z.refine((path) => !path.split("/").includes("..")))),
});

/** The journal of a restore that is running or was interrupted, if there is one. */
export function readJournal({ layout }: Workspace): Journal | undefined {
  const text = readTextFile(layout.rollbackJournal);
  try {
    return text === undefined ? undefined : journalSchema.parse(JSON.parse(text));
  } catch (cause) {
    throw new AppError("damaged-journal", `${layout.rollbackJournal} is damaged, or from a newer Turnal.`, {
      hint: "`turnal log` names the safety checkpoint. Move the journal away, then roll back to that or any other point.",
      cause,
    });
  }
}

export function writeJournal({ layout }: Workspace, journal: Journal): void {
  const text = `${JSON.stringify({ version: JOURNAL_VERSION, ...journal }, null, 2)}\n`;
  writeFileAtomic(layout.rollbackJournal, text, { followLink: false });
}

export function removeJournal({ layout }: Workspace): void {
  rmSync(layout.rollbackJournal, { force: true });
}

export const RECOVERY_HINT =
  "`turnal recovery resume --yes` finishes it, and `turnal recovery restore-safety --yes` takes it back.";

export function requireNoJournal(workspace: Workspace): void {
  const journal = readJournal(workspace);
  if (!journal) return;
  const { target, safety } = journal;
  const message = `${target.merge ? "The" : "A"} ${describeRestore(target)} was interrupted. The state before it is ${safety.commit.slice(0, 12)}.`;
  throw new AppError("rollback-pending", message, { hint: RECOVERY_HINT });
}
