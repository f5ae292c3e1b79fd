import { StaleFlags } from "@turritopsis/mcp-server/project";
import { defineCommand, MAX_AGE_OPTION, maxAgeFlag, REPORT_OPTIONS, storeOf } from "../command.js";
import { counted, plain, printReport, styled } from "../output.js";
import { staleLines } from "../stale-lines.js";

const ADVICE = "Check each against its files, then renew its Verified line or pass --verification to update-stage.";

export const check = defineCommand({
  command: "check",
  describe: "List the stale Stages, and exit with 1 if there are any",
  builder: (parser) =>
    parser
      .options({
        ...MAX_AGE_OPTION,
        strict: { type: "boolean", describe: "Also fail for a Stage that was never verified" },
        ...REPORT_OPTIONS,
      })
      .example("$0 check --text", "In CI"),
  async handler(flags) {
    const store = storeOf(flags);
    const all = [...store.read().stages.values()].map(({ id, title, revision }) => ({ stage_id: id, title, revision }));
    const flagged = await new StaleFlags(store).flag(all, {
      maxAgeDays: maxAgeFlag(flags),
      requireVerification: flags.strict,
    });
    const stale = flagged.filter(({ stale_reasons }) => stale_reasons);
    if (stale.length > 0) process.exitCode = 1;
    printReport(flags, { ok: stale.length === 0, checked: all.length, stale }, () => [
      ...stale.flatMap(({ stage_id, title, stale_reasons }) => [
        `${styled("bold", stage_id)}  ${plain(title)}`,
        ...staleLines(stale_reasons, "  "),
        "",
      ]),
      `${stale.length} of ${counted(all.length, "Stage")} ${stale.length === 1 ? "is" : "are"} stale.`,
      ...(stale.length > 0 ? [ADVICE] : []),
    ]);
  },
});
