import { clearFailures, readFailures } from "@turnal/recorder";
import { openWorkspace } from "@turnal/workspace";
import { command, JSON_FLAG } from "../command.js";
import { requireConsent } from "../terminal/ask.js";
import { count } from "../terminal/format.js";
import { report } from "../terminal/output.js";

export const clearHookFailures = command({
  flags: { yes: { type: "boolean", alias: "y", describe: "Do not ask" }, ...JSON_FLAG },
  examples: [["turnal maintenance clear-hook-failures --yes", "Clear them; the gaps stay marked in the history"]],
  async run(args) {
    const { layout } = openWorkspace(process.cwd());
    const cleared = readFailures(layout).reduce((sum, failure) => sum + failure.count, 0);
    if (cleared > 0) await requireConsent(`Clear ${count(cleared, "hook failure")} from status?`, args.yes);
    clearFailures(layout);
    report(args, { cleared }, [`Cleared ${count(cleared, "hook failure")}.`]);
  },
});
