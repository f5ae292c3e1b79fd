/** For each kind of finding, what to ask someone who knows the project. */
export const QUESTIONS = {
  legacy_still_load_bearing: "Is it really on its way out, and what should new code use?",
  constant_forked: "Which value is right, or do they differ on purpose?",
  import_cycle: "Is the loop intended, and which way should the dependency point?",
  unowned_hub: "Who looks after it, and how is a change to it checked?",
  parallel_generations: "Which generation is in use, and may the other go?",
  dependency_never_imported: "Is it loaded in some other way, or left over?",
  test_targets_missing_module: "Does this test still run?",
  prose_cites_missing_path: "Was the file moved, or is the page out of date?",
};

export interface Finding {
  kind: keyof typeof QUESTIONS;
  summary: string;
  evidence: Record<string, unknown>;
}
