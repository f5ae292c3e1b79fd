import { toAppError } from "@turnal/platform";
import { defineCommand, STORE_OPTIONS, storeOf } from "../command.js";
import { printJson, printStoredText } from "../output.js";
import { BRIEFING_REPLIES } from "../setup/briefing-replies.js";

export const briefing = defineCommand({
  command: "briefing",
  describe: "Print the handoff, boundaries and stale Stages in at most 1,500 tokens",
  builder: (parser) =>
    parser
      .options({
        hook: {
          choices: Object.keys(BRIEFING_REPLIES) as (keyof typeof BRIEFING_REPLIES)[],
          describe: "Answer as this agent's session-start hook",
        },
        ...STORE_OPTIONS,
        json: { type: "boolean", conflicts: "hook", describe: "Print JSON" },
      })
      .example("$0 briefing", "What `setup --briefing` tells each new session"),
  async handler(flags) {
    const { sessionBriefing } = await import("@turritopsis/stage-maintenance/briefing");
    if (flags.json) return printJson({ briefing: sessionBriefing(storeOf(flags)) });
    if (!flags.hook) return printStoredText(`${sessionBriefing(storeOf(flags))}\n`);
    let text: string;
    try {
      text = sessionBriefing(storeOf(flags));
    } catch (error) {
      // A failing hook can block a session, so the agent is told instead.
      const { code, message } = toAppError(error);
      if (code === "no-store") return;
      text = `The project's Turritopsis knowledge cannot be read: ${message.slice(0, 500)}`;
    }
    process.stdout.write(`${JSON.stringify(BRIEFING_REPLIES[flags.hook](text))}\n`);
  },
});
