// Some agents run a subagent as a session of its own, and name its parent only when it starts. As a session it would
// overlap its parent's turn, so its work is recorded inside that turn. The link is a file, which both routes can read.
import { join } from "node:path";
import type { AgentEvent, HookReport } from "@turnal/adapters-sdk";
import { parseSessionId } from "@turnal/event-log";
import { readTextFile, writeFileAtomic } from "@turnal/platform";
import type { Layout } from "@turnal/workspace";

type Link = Pick<HookReport, "sessionId" | "agentType">;

/** Moves a subagent's report into the session at the top, and notes any subagent that it starts. */
export function underParent(layout: Layout, given: HookReport): HookReport {
  const pathOf = (id: string): string => join(layout.runtime, "subagents", `agent-${parseSessionId(id)}`);
  const stored = readTextFile(pathOf(given.sessionId));
  const link: Link | undefined = stored ? JSON.parse(stored) : undefined;
  const report: HookReport = link
    ? {
        sessionId: link.sessionId,
        agentId: given.agentId ?? given.sessionId,
        agentType: given.agentType ?? link.agentType,
        events: given.events.flatMap(asSubagentEvents),
      }
    : given;
  const { sessionId, agentId, agentType, events } = report;
  if (agentId && events.some((event) => event.type === "subagent.start" && event.ownSession)) {
    writeFileAtomic(pathOf(agentId), JSON.stringify({ sessionId, agentType } satisfies Link), { durable: false });
  }
  return report;
}

function asSubagentEvents(event: AgentEvent): AgentEvent[] {
  if (event.type === "turn.finish") return event.outcome === "completed" ? [{ type: "subagent.stop" }] : [];
  return /^(tool|subagent)\./.test(event.type) ? [event] : [];
}
