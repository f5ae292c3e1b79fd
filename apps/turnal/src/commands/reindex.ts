import { command, JSON_FLAG } from "../command.js";
import { openHistory } from "../open-history.js";
import { count } from "../terminal/format.js";
import { report } from "../terminal/output.js";
import { withProgress } from "../terminal/progress.js";

export const reindex = command({
  flags: { quiet: { type: "boolean", describe: "Print nothing on success" }, ...JSON_FLAG },
  examples: [["turnal reindex", "Discard the index and build it again; it otherwise keeps itself current"]],
  async run(args) {
    const history = await openHistory({ index: "rebuild" });
    await withProgress("Indexing changes", (onProgress) => history.indexAll(onProgress));
    const sessions = history.sessions.length;
    const turns = history.sessions.reduce((sum, { turnCount }) => sum + turnCount, 0);
    const lines = args.quiet ? [] : [`Indexed ${count(turns, "turn")} in ${count(sessions, "session")}.`];
    report(
      args,
      { sessions, turns, damaged_sessions: [...new Set(history.damage().map(({ sessionId }) => sessionId))] },
      lines,
    );
  },
});
