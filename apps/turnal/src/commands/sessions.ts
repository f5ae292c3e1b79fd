import { command, JSON_FLAG } from "../command.js";
import { openHistory } from "../open-history.js";
import { oneLine, table, terminalWidth, when } from "../terminal/format.js";
import { dim, print, printJson, styled } from "../terminal/output.js";
import { sessionColour } from "../views/log-graph.js";
import { sessionJson, sessionStatus } from "../views/sessions-json.js";

export const sessions = command({
  flags: JSON_FLAG,
  examples: [["turnal sessions --json", "Every session with its turns, for scripts"]],
  async run(args) {
    const history = await openHistory();
    const listed = history.sessions.map((session) => ({ session, turns: history.turnsOf(session) }));
    if (args.json) {
      const rollbacks = history.workspaceEvents("").filter((event) => event.type === "rollback");
      const entries = listed.map(({ session, turns }) =>
        sessionJson(
          session,
          turns,
          rollbacks.filter(
            ({ payload, worktree_id }) => payload.target_session === session.id && worktree_id === session.worktreeId,
          ),
        ),
      );
      return printJson({ schema_version: 1, total_sessions: entries.length, sessions: entries });
    }
    if (listed.length === 0) return print(["No sessions yet. Give your agent a prompt in this project."]);
    const rows = listed.map(({ session, turns }) => [
      styled(sessionColour(session), session.label),
      dim(session.id),
      session.damage.length > 0 ? styled("red", "damaged") : sessionStatus(session, turns),
      String(turns.length),
      when(session.lastActivityAt),
      oneLine(turns[0]?.prompt, Math.max(24, terminalWidth() - 90)),
    ]);
    print(table([["SESSION", "ID", "STATUS", "TURNS", "LAST", "LATEST PROMPT"].map(dim), ...rows]));
  },
});
