import { join } from "node:path";
import { AppError, readTextFile, writeFileAtomic } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import * as z from "zod/mini";

const stepSchema = z.object({
  worktreeId: z.string().check(z.regex(/^wt_[0-9a-f]{32}$/)),
  sessionId: z.string(),
  kind: z.enum(["attempt", "imported"]),
  root: z.optional(z.string()),
  commit: z.optional(z.string().check(z.regex(/^[0-9a-f]{40}$/))),
  /** What was here before, for an abort. An import only ever extends a session. */
  before: z.object({ logBytes: z.number(), attachmentBytes: z.number(), commit: z.optional(z.string()) }),
});
const journalSchema = z.object({
  version: z.literal(1),
  source: z.string(),
  adopt: z.boolean(),
  /** Set once all is staged and verified. Until then the store has not been touched. */
  steps: z.optional(z.array(stepSchema)),
});

export type MergeStep = z.infer<typeof stepSchema>;
export type MergeJournal = z.infer<typeof journalSchema>;

export const stagingOf = ({ layout }: Workspace): string => join(layout.tmp, "merge");
// In log/, where `git clean` does not reach.
export const journalOf = ({ layout }: Workspace): string => join(layout.log, "merge-journal.json");

export function readMergeJournal(workspace: Workspace): MergeJournal | undefined {
  const text = readTextFile(journalOf(workspace));
  try {
    return text === undefined ? undefined : journalSchema.parse(JSON.parse(text));
  } catch (cause) {
    const hint = "Delete it, and run the merge again.";
    throw new AppError("damaged-journal", `${journalOf(workspace)} is damaged, or from a newer Turnal.`, {
      hint,
      cause,
    });
  }
}

export function writeMergeJournal(workspace: Workspace, journal: MergeJournal): void {
  writeFileAtomic(journalOf(workspace), JSON.stringify(journal), { followLink: false });
}

export function requireNoPendingMerge(workspace: Workspace): void {
  const journal = readMergeJournal(workspace);
  if (!journal) return;
  throw new AppError("merge-pending", `A merge from ${journal.source} is running, or was interrupted.`, {
    hint: "`turnal merge --recover` finishes it, and `turnal merge --abort` takes it back.",
  });
}
