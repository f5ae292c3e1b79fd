import { join } from "node:path";
import {
  countAt,
  itemsAt,
  requireText,
  type TokenUsage,
  type TranscriptRow,
  type Transcripts,
  textAt,
  valueAt,
} from "@turnal/adapters-sdk";
import { callOf, failureOf, promptOf, tools } from "./translate.js";

export const transcripts: Transcripts = {
  database: ({ home, env }) => join(env.XDG_DATA_HOME || join(home, ".local", "share"), "opencode", "opencode.db"),

  // A subagent is a child session, at any depth.
  listQuery: `
    WITH RECURSIVE tree(key, sessionId, cwd, agentId) AS (
      SELECT id, id, directory, NULL FROM session WHERE parent_id IS NULL
      UNION ALL
      SELECT child.id, tree.sessionId, tree.cwd, child.id FROM session child JOIN tree ON child.parent_id = tree.key
    ) SELECT * FROM tree`,

  // Messages change in place, so reading stops before an answer that is still being written.
  // Those older than their session were copied into a fork.
  rowsQuery: `
    WITH last_answer AS (
      SELECT time_created, data ->> '$.time.completed' AS completed FROM message
      WHERE session_id = @key AND json_valid(data) AND data ->> '$.role' = 'assistant' ORDER BY time_created DESC LIMIT 1
    )
    SELECT time_created AS position,
      '{"id":' || json_quote(id) || ',"message":' || data || ',"parts":[' ||
      coalesce((SELECT group_concat(data, ',' ORDER BY id) FROM part WHERE message_id = message.id), '') || ']}' AS row
    FROM message
    WHERE session_id = @key AND time_created > @after
      AND time_created >= (SELECT time_created FROM session WHERE id = @key)
      AND NOT EXISTS (SELECT 1 FROM last_answer WHERE completed IS NULL AND time_created <= message.time_created)
    ORDER BY time_created, id`,

  read(row) {
    const [message, parts] = [valueAt(row, "message"), itemsAt(row, "parts")];
    const time = countAt(message, "time", "created");
    if (textAt(message, "role") === "user") {
      return parts.some((part) => textAt(part, "type") === "text") ? { time, events: [promptOf(parts)] } : undefined;
    }
    const error = valueAt(message, "error");
    return {
      time,
      events: [
        usageOf(requireText(row, "id"), message),
        ...parts.flatMap(partEvents),
        ...(error ? [failureOf(error)] : []),
      ],
    };
  },
};

function partEvents(part: unknown): TranscriptRow["events"] {
  const [type, text, state] = [textAt(part, "type"), textAt(part, "text"), valueAt(part, "state")];
  if (type !== "tool") return type === "text" && text ? [{ type: "reply", text }] : [];
  const failed = textAt(state, "status") !== "completed" || Boolean(valueAt(state, "metadata", "exit"));
  return [
    tools.call(callOf(part)),
    tools.result(callOf(part), valueAt(state, "output") ?? valueAt(state, "error"), failed),
  ];
}

function usageOf(id: string, message: unknown): TokenUsage {
  const tokens = (...path: string[]): number => countAt(message, "tokens", ...path);
  return {
    type: "usage",
    id,
    model: textAt(message, "modelID"),
    input: tokens("input"),
    cacheRead: tokens("cache", "read"),
    cacheWrite: tokens("cache", "write"),
    output: tokens("output") + tokens("reasoning"),
    reasoning: tokens("reasoning"),
  };
}
