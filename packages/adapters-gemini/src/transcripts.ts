import { hash } from "node:crypto";
import { basename, dirname, join } from "node:path";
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
import { reportsExitCode, tools } from "./translate.js";

/** Gemini CLI gives the context that it generates this one id in every session. */
const CONTEXT_ROW_ID = "d04923d38bb0f6017037e74183378ef4";

export const transcripts: Transcripts = {
  paths({ home, env, session }) {
    // A resumed session may be given a second file name, so the whole folder is searched.
    if (session) return session.transcriptPath ? [dirname(session.transcriptPath)] : [];
    return [join(env.GEMINI_CLI_HOME || home, ".gemini", "tmp")];
  },

  identify(row, path, { root }) {
    const id = textAt(row, "sessionId");
    if (!id || !textAt(row, "projectHash")) return undefined;
    const cwd = textAt(row, "projectHash") === hash("sha256", root) ? root : undefined;
    return textAt(row, "kind") === "subagent"
      ? { sessionId: basename(dirname(path)), cwd, agentId: id }
      : { sessionId: id, cwd };
  },

  /** A message is written again each time it changes, so everything in it carries a source id. */
  read(row) {
    const id = textAt(row, "id");
    if (!id || id === CONTEXT_ROW_ID) return undefined;
    const time = textAt(row, "timestamp");
    const text = contentText(valueAt(row, "content"));
    const sourceId = `row:${id}`;
    switch (textAt(row, "type")) {
      case "user": {
        const prompt = text.replace(/\s*<hook_context>[\s\S]*<\/hook_context>\s*$/, "");
        return prompt && !prompt.startsWith("<session_context>")
          ? { time, events: [{ type: "prompt", text: prompt, sourceId }] }
          : undefined;
      }
      case "gemini": {
        const reply = text ? [{ type: "reply", text, sourceId } as const] : [];
        return { time, events: [...usageOf(id, row), ...reply, ...itemsAt(row, "toolCalls").flatMap(toolEventsOf)] };
      }
      default:
        return undefined;
    }
  },
};

function toolEventsOf(stored: unknown): TranscriptRow["events"] {
  const call = { name: textAt(stored, "name"), id: textAt(stored, "id"), input: valueAt(stored, "args") };
  const status = textAt(stored, "status") ?? "";
  if (!["success", "error", "cancelled"].includes(status)) return [tools.call(call)];
  const response = valueAt(itemsAt(stored, "result")[0], "functionResponse", "response");
  const output = valueAt(response, "output") ?? response;
  return [
    tools.call(call),
    tools.result(call, output, status !== "success" || (call.name === "run_shell_command" && reportsExitCode(output))),
  ];
}

function usageOf(id: string, row: unknown): TokenUsage[] {
  const tokens = (kind: string): number => countAt(row, "tokens", kind);
  const [cacheRead, reasoning] = [tokens("cached"), tokens("thoughts")];
  const input = Math.max(0, tokens("input") - cacheRead) + tokens("tool");
  return [
    {
      type: "usage",
      id,
      model: textAt(row, "model"),
      input,
      cacheRead,
      cacheWrite: 0,
      output: tokens("output") + reasoning,
      reasoning,
    },
  ];
}
