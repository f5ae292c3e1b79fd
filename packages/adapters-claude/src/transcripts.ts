import { basename, join } from "node:path";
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
import { isSynthetic, tools } from "./translate.js";

/** Claude Code cuts longer folder names, and adds a hash. */
const MAX_FOLDER_NAME = 200;
/** User rows that Claude Code writes for its own commands. */
const LOCAL_COMMAND = /^<(?:local-command-|bash-(?:input|stdout|stderr)|command-name>)/;
const SLASH_COMMAND =
  /^<command-message>.*\s*<command-name>(.*?)<\/command-name>\s*(?:<command-args>([\s\S]*)<\/command-args>)?/;

export const transcripts: Transcripts = {
  paths({ root, home, env, session }) {
    if (session?.transcriptPath)
      return [session.transcriptPath, join(session.transcriptPath.replace(/\.jsonl$/, ""), "subagents")];
    const folder = root.replace(/[^a-zA-Z0-9]/g, "-").slice(0, MAX_FOLDER_NAME);
    return session ? [] : [join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects", `${folder}*`)];
  },

  identify(row, path) {
    const [cwd, rowSession] = [textAt(row, "cwd"), textAt(row, "sessionId")];
    if (!cwd || !rowSession) return undefined;
    const name = basename(path, ".jsonl");
    // A fork's first rows may still name its parent, so a main transcript goes by its file name.
    if (name.startsWith("agent-")) return { sessionId: rowSession, cwd, agentId: name.slice("agent-".length) };
    return { sessionId: /^[0-9a-f-]{36}$/.test(name) ? name : rowSession, cwd };
  },

  read(row, memory) {
    const type = textAt(row, "type");
    const time = textAt(row, "timestamp");
    if (type === "queue-operation") memory.firstQueuedAt ??= time;
    if (type !== "user" && type !== "assistant") return undefined;
    const parentSessionId = textAt(row, "forkedFrom", "sessionId");
    if (parentSessionId) return { time, events: [{ type: "session.start", parentSessionId }] };
    const events = type === "user" ? userEvents(row as JsonObject) : assistantEvents(row as JsonObject);
    const [promptId, originalId] = [textAt(row, "promptId"), textAt(row, "turnPromptId")];
    // A fork begins with a copy of its parent's rows. Their prompts get a new promptId, but keep their
    // turnPromptId and their time, which is before the fork's own first prompt was queued.
    if (!memory.promptId && events[0]?.type === "prompt" && !valueAt(row, "isSidechain")) {
      const parentTurnId = textAt(memory, "copiedTurnId");
      const isCopy = originalId !== promptId && time !== undefined && time < (textAt(memory, "firstQueuedAt") ?? "");
      memory.copiedTurnId = isCopy ? originalId : undefined;
      if (parentTurnId && !memory.copiedTurnId) events.unshift({ type: "session.start", parentTurnId });
    }
    if (memory.copiedTurnId) return undefined;
    if (memory.promptId || events.length > 0) memory.promptId = promptId ?? memory.promptId;
    const agentId = valueAt(row, "isSidechain") ? (textAt(row, "agentId") ?? "sidechain") : undefined;
    return { time, providerTurnId: textAt(memory, "promptId"), agentId, events };
  },
};

function userEvents(row: JsonObject): TranscriptRow["events"] {
  const content = valueAt(row, "message", "content");
  const results = itemsAt(content).filter((block) => textAt(block, "type") === "tool_result");
  if (results.length > 0) {
    return results.map((block) =>
      // The row does not name the tool. Its call does.
      tools.result(
        { name: "unknown", id: textAt(block, "tool_use_id") },
        valueAt(block, "content"),
        valueAt(block, "is_error") === true,
      ),
    );
  }
  const text = contentText(content);
  if (text.startsWith("[Request interrupted by user")) return [{ type: "turn.finish", outcome: "interrupted" }];
  if (!text || row.isMeta || row.isCompactSummary || LOCAL_COMMAND.test(text)) return [];
  const uuid = textAt(row, "uuid");
  const [, command, args = ""] = text.match(SLASH_COMMAND) ?? [];
  return [
    {
      type: "prompt",
      text: command ? `${command} ${args}`.trim() : text,
      synthetic: isSynthetic(text),
      sourceId: uuid && `row:${uuid}`,
    },
  ];
}

function assistantEvents(row: JsonObject): TranscriptRow["events"] {
  const { message } = row;
  const text = contentText(valueAt(message, "content"));
  if (row.isApiErrorMessage) return [{ type: "turn.finish", outcome: "failed", error: text }];
  if (textAt(message, "model") === "<synthetic>") return [];
  const calls = itemsAt(message, "content")
    .filter((block) => textAt(block, "type") === "tool_use")
    .map((block) =>
      tools.call({ name: textAt(block, "name"), id: textAt(block, "id"), input: valueAt(block, "input") }),
    );
  return [...usageOf(message), ...(text ? [{ type: "reply", text } as const] : []), ...calls];
}

/** Each content block has a row of its own, and each of those rows repeats the message's usage. */
function usageOf(message: unknown): TokenUsage[] {
  const [id, usage] = [textAt(message, "id"), valueAt(message, "usage")];
  if (!id || !usage) return [];
  return [
    {
      type: "usage",
      id,
      model: textAt(message, "model"),
      input: countAt(usage, "input_tokens"),
      cacheRead: countAt(usage, "cache_read_input_tokens"),
      cacheWrite: countAt(usage, "cache_creation_input_tokens"),
      cacheWrite1h: countAt(usage, "cache_creation", "ephemeral_1h_input_tokens"),
      output: countAt(usage, "output_tokens"),
      reasoning: countAt(usage, "output_tokens_details", "thinking_tokens"),
    },
  ];
}
