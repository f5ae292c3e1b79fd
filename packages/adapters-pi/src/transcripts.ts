import { join } from "node:path";
import {
  contentText,
  countAt,
  itemsAt,
  type TokenUsage,
  type TranscriptRow,
  type Transcripts,
  textAt,
  valueAt,
} from "@turnal/adapters-sdk";
import { answerEvents, sessionIdOfFile, tools } from "./translate.js";

export const transcripts: Transcripts = {
  paths({ root, home, env, session }) {
    if (session) return session.transcriptPath ? [session.transcriptPath] : [];
    const folder = `--${root.replace(/^[/\\]/, "").replace(/[/\\:]/g, "-")}-*`;
    return [
      env.PI_CODING_AGENT_SESSION_DIR ||
        join(env.PI_CODING_AGENT_DIR || join(home, ".pi", "agent"), "sessions", folder),
    ];
  },

  identify(row) {
    const sessionId = textAt(row, "id");
    return textAt(row, "type") === "session" && sessionId ? { sessionId, cwd: textAt(row, "cwd") } : undefined;
  },

  read(row, memory) {
    const time = textAt(row, "timestamp") ?? "";
    if (textAt(row, "type") === "session") {
      const parentSessionId = sessionIdOfFile(textAt(row, "parentSession"));
      if (parentSessionId) memory.forkedAt = time;
      return { time, events: [{ type: "session.start", parentSessionId }] };
    }
    // A fork begins with a copy of its parent's rows, which keep their times.
    return time < (textAt(memory, "forkedAt") ?? "") ? undefined : { time, events: eventsOf(row) };
  },
};

function eventsOf(row: unknown): TranscriptRow["events"] {
  const message = valueAt(row, "message");
  switch (textAt(message, "role")) {
    case "user":
      return [{ type: "prompt", text: contentText(valueAt(message, "content")) }];
    case "assistant": {
      const calls = itemsAt(message, "content")
        .filter((block) => textAt(block, "type") === "toolCall")
        .map((block) =>
          tools.call({ name: textAt(block, "name"), id: textAt(block, "id"), input: valueAt(block, "arguments") }),
        );
      return [usageOf(row, message), ...answerEvents(message), ...calls];
    }
    case "toolResult": {
      const call = { name: textAt(message, "toolName"), id: textAt(message, "toolCallId") };
      return [tools.result(call, contentText(valueAt(message, "content")), valueAt(message, "isError") === true)];
    }
    default:
      // Such as a compaction, which is a request too.
      return valueAt(row, "usage") ? [usageOf(row, row)] : [];
  }
}

function usageOf(row: unknown, holder: unknown): TokenUsage {
  const kinds = ["input", "cacheRead", "cacheWrite", "cacheWrite1h", "output", "reasoning"] as const;
  const tokens = Object.fromEntries(kinds.map((kind) => [kind, countAt(holder, "usage", kind)])) as Record<
    (typeof kinds)[number],
    number
  >;
  return {
    type: "usage",
    id: textAt(holder, "responseId") ?? `row:${textAt(row, "id")}`,
    model: textAt(holder, "model"),
    ...tokens,
  };
}
