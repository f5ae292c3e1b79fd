import { text as readText } from "node:stream/consumers";
import { type Case, findCase, findFinishedAttempt } from "@turnal/cases";
import { type ChangedFile, changedFiles, streamPatch } from "@turnal/checkpoint-store";
import { attemptCosts } from "../attempt-costs.js";
import { command, JSON_FLAG } from "../command.js";
import { openHistory } from "../open-history.js";
import { oneLine, shortId, table } from "../terminal/format.js";
import { bold, dim, print, printJson } from "../terminal/output.js";
import { attemptJson, checksOf, shortName, statusOf } from "../views/cases.js";
import { changedFileJson, lineCount } from "../views/changes.js";
import { duration } from "../views/checks.js";
import { printPatch } from "../views/patch.js";
import { CASE_ARGUMENT } from "./case.js";

export const compare = command({
  positionals: CASE_ARGUMENT,
  flags: { patch: { type: "string", describe: "Print this attempt's patch against the base" }, ...JSON_FLAG },
  examples: [
    ["turnal compare case_3f9a", "One row for each attempt"],
    ["turnal compare case_3f9a --patch attempt_77c1", "What one of them changed"],
  ],
  async run(args) {
    const history = await openHistory();
    const { workspace } = history;
    const found = findCase(workspace, args.case);
    const from = found.base_commit;
    const patched = args.patch === undefined ? undefined : findFinishedAttempt(found, args.patch);
    const range = patched && { from, to: patched.result.post_commit };
    const patch = range && streamPatch(workspace, range, await changedFiles(workspace, range));
    if (patch && !args.json) return printPatch(patch, true);

    const changes = await history.changesOf(
      found.attempts.map(({ result }) => ({ from, to: result?.post_commit ?? from })),
    );
    const costs = attemptCosts(workspace, found.attempts);
    if (args.json) {
      const text = patch && (await readText(patch));
      const attempts = found.attempts.map((attempt, at) => ({
        ...attemptJson(attempt, found),
        ...sizeOf(changes[at] ?? []),
        files: changes[at]?.map(changedFileJson),
        cost_usd: costs[at],
        patch: attempt.attempt_id === patched?.attempt_id ? text : undefined,
      }));
      const { case_id, base_ref, base_commit, selected_attempt_id } = found;
      return printJson({ version: 1, case_id, base_ref, base_commit, selected_attempt_id, attempts });
    }

    const rows = found.attempts.map((attempt, at) => {
      const { result } = attempt;
      const { files_changed: files, additions, deletions } = sizeOf(changes[at] ?? []);
      const cost = costs[at];
      return [
        `${markOf(found, attempt.attempt_id)} ${shortName(attempt.attempt_id)}`,
        statusOf(attempt),
        checksOf(result?.verification),
        result ? `${files} (+${additions} -${deletions})` : dim("-"),
        result ? duration(result.duration_ms) : dim("-"),
        typeof cost === "number" ? `$${cost.toFixed(cost < 1 ? 3 : 2)}` : dim("-"),
        dim(oneLine(result?.command.join(" "), 40)),
      ];
    });
    const heading = ["  ATTEMPT", "STATUS", "CHECKS", "FILES", "TIME", "COST", "COMMAND"].map(dim);
    const name = shortName(found.case_id);
    print([
      [bold(name), ` from ${shortId(from)}`],
      ...(rows.length > 0
        ? table([heading, ...rows])
        : [`No attempts yet. Run one with: turnal fork ${name} -- COMMAND`]),
      ...(found.selected_attempt_id || found.applications.length > 0 ? [dim("* selected   ✓ applied")] : []),
    ]);
  },
});

function sizeOf(files: ChangedFile[]): { files_changed: number; additions: number; deletions: number } {
  return {
    files_changed: files.length,
    additions: lineCount(files, "additions"),
    deletions: lineCount(files, "deletions"),
  };
}

function markOf({ applications, selected_attempt_id }: Case, id: string): string {
  if (applications.some(({ attempt_id }) => attempt_id === id)) return "✓";
  return selected_attempt_id === id ? "*" : " ";
}
