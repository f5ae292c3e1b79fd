import { dirname, join } from "node:path";
import {
  contentText,
  countAt,
  itemsAt,
  type JsonObject,
  type TokenUsage,
  type TranscriptRow,
  type Transcripts,
  textAt,
  valueAt,
} from "@turnal/adapters-sdk";
import { tools } from "./translate.js";

type Events = TranscriptRow["events"];

export const transcripts: Transcripts = {
  paths({ home, env, session }) {
    // A subagent's file lies in the folder of the day on which it began, which may be any later day.
    const path = session?.transcriptPath;
    if (path) return [path, path.match(/^(.*sessions)[\\/]\d{4}[\\/]/)?.[1] ?? join(dirname(path), "rollout-*")];
    const folder = env.CODEX_HOME || join(home, ".codex");
    return session ? [] : [join(folder, "sessions"), join(folder, "archived_sessions")];
  },

  identify(row) {
    const meta = valueAt(row, "payload");
    const id = textAt(meta, "id");
    if (textAt(row, "type") !== "session_meta" || !id) return undefined;
    const parent =
      textAt(meta, "parent_thread_id") ?? textAt(meta, "source", "subagent", "thread_spawn", "parent_thread_id");
    const cwd = textAt(meta, "cwd");
    return parent ? { sessionId: textAt(meta, "session_id") ?? parent, cwd, agentId: id } : { sessionId: id, cwd };
  },

  read(row, memory) {
    const payload = valueAt(row, "payload");
    // A fork begins with a copy of its parent's rows.
    const thread = textAt(payload, "thread_id");
    if (thread && memory.thread && thread !== memory.thread) return undefined;
    return {
      time: textAt(row, "timestamp"),
      providerTurnId: textAt(payload, "root_turn_id") ?? textAt(payload, "turn_id"),
      events: eventsOf(textAt(row, "type"), payload, memory),
    };
  },
};

function eventsOf(type: string | undefined, payload: unknown, memory: JsonObject): Events {
  switch (type) {
    case "session_meta": {
      if (memory.thread) return [];
      const parentSessionId = textAt(payload, "forked_from_id");
      const hasItems = textAt(payload, "history_mode") === "paginated";
      Object.assign(memory, { thread: textAt(payload, "id"), origin: parentSessionId, hasItems });
      return [{ type: "session.start", parentSessionId }];
    }
    case "turn_context":
      memory.model = textAt(payload, "model");
      return [];
    case "token_usage_record":
      memory.hasRecords = true;
      return usageOf(
        textAt(payload, "response_id"),
        textAt(payload, "model") ?? textAt(memory, "model"),
        valueAt(payload, "usage"),
      );
    case "event_msg":
      return messageEvents(payload, memory);
    case "response_item":
      return memory.hasItems ? [] : responseEvents(payload);
    default:
      return [];
  }
}

function messageEvents(payload: unknown, memory: JsonObject): Events {
  const text = textAt(payload, "message") ?? "";
  switch (textAt(payload, "type")) {
    case "item_completed":
      return memory.hasItems ? itemEvents(valueAt(payload, "item")) : [];
    case "user_message":
      return memory.hasItems ? [] : [{ type: "prompt", text }];
    case "agent_message":
      return memory.hasItems ? [] : [{ type: "reply", text }];
    case "turn_aborted":
      return [{ type: "turn.finish", outcome: "interrupted" }];
    case "task_complete": {
      const error = textAt(payload, "error", "message");
      return error ? [{ type: "turn.finish", outcome: "failed", error }] : [];
    }
    case "token_count": {
      // Older versions have only this. The running total names the request, so a repeated total adds nothing.
      const total = countAt(payload, "info", "total_token_usage", "total_tokens");
      if (memory.hasRecords || total === 0) return [];
      const id = `${memory.origin ?? memory.thread}:${total}`;
      return usageOf(id, textAt(memory, "model"), valueAt(payload, "info", "last_token_usage"));
    }
    default:
      return [];
  }
}

function itemEvents(item: unknown): Events {
  const finished = (name: string, input: unknown, output: unknown, summary?: string): Events => {
    const call = { name, id: textAt(item, "id"), input };
    return [
      { ...tools.call(call), ...(summary && { summary }) },
      tools.result(call, output, textAt(item, "status") !== "completed"),
    ];
  };
  switch (textAt(item, "type")) {
    case "UserMessage":
      return [{ type: "prompt", text: contentText(valueAt(item, "content")) }];
    case "AgentMessage":
      return [{ type: "reply", text: contentText(valueAt(item, "content")) }];
    case "CommandExecution":
      return finished("Bash", { command: itemsAt(item, "command").at(-1) }, valueAt(item, "aggregated_output"));
    case "FileChange": {
      const changes = valueAt(item, "changes") ?? {};
      return finished("apply_patch", { changes }, valueAt(item, "stdout"), Object.keys(changes).join(", "));
    }
    case "McpToolCall":
      return finished(
        `mcp__${textAt(item, "server")}__${textAt(item, "tool")}`,
        valueAt(item, "arguments"),
        valueAt(item, "result"),
      );
    default:
      return [];
  }
}

/** Tool calls as the model sent them, which is all that older versions kept. */
function responseEvents(item: unknown): Events {
  const call = { name: textAt(item, "name") ?? "unknown", id: textAt(item, "call_id") };
  switch (textAt(item, "type")) {
    case "function_call": {
      const input: unknown = JSON.parse(textAt(item, "arguments") ?? "{}");
      const command = textAt(input, "cmd") ?? textAt(input, "command") ?? itemsAt(input, "command").at(-1);
      return [tools.call(command ? { ...call, name: "Bash", input: { command } } : { ...call, input })];
    }
    case "custom_tool_call":
      return [tools.call({ ...call, input: valueAt(item, "input") })];
    case "function_call_output":
    case "custom_tool_call_output":
      return [tools.result(call, valueAt(item, "output"))];
    default:
      return [];
  }
}

function usageOf(id: string | undefined, model: string | undefined, usage: unknown): TokenUsage[] {
  const [cacheRead, cacheWrite] = [countAt(usage, "cached_input_tokens"), countAt(usage, "cache_write_input_tokens")];
  const input = Math.max(0, countAt(usage, "input_tokens") - cacheRead - cacheWrite);
  const [output, reasoning] = [countAt(usage, "output_tokens"), countAt(usage, "reasoning_output_tokens")];
  return id ? [{ type: "usage", id, model, input, cacheRead, cacheWrite, output, reasoning }] : [];
}
