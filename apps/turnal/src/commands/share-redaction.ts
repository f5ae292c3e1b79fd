import { describeRules, type Example, Redactor, RULES_VERSION, reviewExamples } from "@turnal/redaction";
import { builtInExamples } from "@turnal/redaction/corpus";
import { findRoot, openWorkspace } from "@turnal/workspace";
import { command, JSON_FLAG } from "../command.js";
import { readCorpus } from "../sharing/corpus-file.js";
import { projectRedactor } from "../sharing/open-sharing.js";
import { table } from "../terminal/format.js";
import { dim, type Line, report, styled } from "../terminal/output.js";

const LEAST_CAUGHT = 0.98;
const MOST_FALSE_ALARMS = 0.01;

function judge(
  redactor: Redactor,
  examples: Example[],
): { json: object; lines: Line[]; caught: number; falseAlarms: number } {
  const { counts, results } = reviewExamples(redactor, examples);
  const [leaks, safe] = [counts.caught + counts.missed, counts.clean + counts["false-alarm"]];
  const share = (part: number, whole: number): string =>
    `${part} of ${whole}${whole > 0 ? ` (${((100 * part) / whole).toFixed(1)}%)` : ""}`;
  const wrong = results.filter(({ verdict }) => verdict === "missed" || verdict === "false-alarm");
  const rows = wrong.map(({ id, verdict, rules }) => [
    styled("red", verdict === "missed" ? "false negative" : "false positive"),
    id,
    dim(rules.join(", ")),
  ]);
  return {
    json: { leaks, caught: counts.caught, safe, false_alarms: counts["false-alarm"], wrong },
    lines: [
      ...table(rows),
      `Leaks caught: ${share(counts.caught, leaks)}`,
      `False alarms: ${share(counts["false-alarm"], safe)}`,
    ],
    caught: leaks > 0 ? counts.caught / leaks : 1,
    falseAlarms: counts["false-alarm"] / (safe || 1),
  };
}

export const redactionDiagnose = command({
  flags: JSON_FLAG,
  examples: [["turnal share redaction diagnose", "List the rules, and try them on the built-in examples"]],
  run(args) {
    const rules = describeRules();
    const { json, lines, caught, falseAlarms } = judge(new Redactor(), builtInExamples());
    const ok = caught >= LEAST_CAUGHT && falseAlarms <= MOST_FALSE_ALARMS;
    report(args, { ok, rules_version: RULES_VERSION, rules, ...json }, [
      `Rules, version ${RULES_VERSION}:`,
      ...table(Object.entries(rules).map(([rule, finds]) => [dim(`  ${rule}`), finds])),
      "",
      ...lines,
      dim("The examples are made up and model-labelled. Try your own with `turnal share redaction review`."),
    ]);
    return ok ? 0 : 1;
  },
});

export const redactionReview = command({
  positionals: {
    corpus: {
      type: "string",
      array: true,
      describe: 'JSON Lines of {"text", "expect": "leak" or "safe"}, and optionally the "secret"',
    },
  },
  flags: JSON_FLAG,
  examples: [
    ["turnal share redaction review examples.jsonl", "Name the lines that the rules get wrong, without their text"],
  ],
  run(args) {
    const redactor = findRoot(process.cwd()) ? projectRedactor(openWorkspace(process.cwd())) : new Redactor();
    const { json, lines, caught, falseAlarms } = judge(redactor, (args.corpus ?? []).flatMap(readCorpus));
    const ok = caught === 1 && falseAlarms === 0;
    report(args, { ok, ...json }, lines);
    return ok ? 0 : 1;
  },
});
