import { join } from "node:path";
import { countAt, type TranscriptRow, type Transcripts, textAt, valueAt } from "@turnal/adapters-sdk";
import { tools } from "./translate.js";

export const transcripts: Transcripts = {
  paths({ home, env, session }) {
    const folder = join(env.COPILOT_HOME || join(home, ".copilot"), "session-state");
    return [session ? (session.transcriptPath ?? join(folder, session.id, "events.jsonl")) : folder];
  },

  identify(row) {
    const sessionId = textAt(row, "data", "sessionId");
    return textAt(row, "type") === "session.start" && sessionId
      ? { sessionId, cwd: textAt(row, "data", "context", "cwd") }
      : undefined;
  },

  read: (row) => ({ time: textAt(row, "timestamp"), agentId: textAt(row, "agentId"), events: eventsOf(row) }),
};

function eventsOf(row: unknown): TranscriptRow["events"] {
  const data = valueAt(row, "data");
  const text = textAt(data, "content");
  const call = {
    name: textAt(data, "toolName") ?? "unknown",
    id: textAt(data, "toolCallId"),
    input: valueAt(data, "arguments"),
  };
  switch (textAt(row, "type")) {
    case "user.message":
      return text ? [{ type: "prompt", text }] : [];
    case "assistant.message":
      return text ? [{ type: "reply", text }] : [];
    case "tool.execution_start":
      return [tools.call(call)];
    case "tool.execution_complete": {
      const failed = valueAt(data, "success") === false || Boolean(valueAt(data, "shellExecution", "exitCode"));
      return [tools.result(call, valueAt(data, "result", "content") ?? valueAt(data, "error", "message"), failed)];
    }
    case "abort":
      return [{ type: "turn.finish", outcome: "interrupted" }];
    case "session.error":
      return [{ type: "turn.finish", outcome: "failed", error: textAt(data, "message") }];
    // The totals in session.shutdown run on across resumes, and add nothing to these.
    case "session.usage_record": {
      const [id, usage] = [textAt(row, "id"), valueAt(data, "usage")];
      const tokens = (kind: string): number => countAt(usage, `${kind}Tokens`);
      const cached = { cacheRead: tokens("cacheRead"), cacheWrite: tokens("cacheWrite") };
      const input = Math.max(0, tokens("input") - cached.cacheRead - cached.cacheWrite);
      const model = textAt(usage, "model");
      return id
        ? [{ type: "usage", id, model, input, ...cached, output: tokens("output"), reasoning: tokens("reasoning") }]
        : [];
    }
    default:
      return [];
  }
}
