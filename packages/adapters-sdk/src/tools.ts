import { hash } from "node:crypto";
import type { AgentEvent, ToolUse } from "./events.js";
import { textAt } from "./fields.js";

export interface ToolNames {
  /** Any other tool may write, including every MCP tool. A tool that starts a subagent belongs here. */
  readOnly: string[];
  /** Tools whose `command` a shell runs. */
  shell: string[];
}

export interface ToolCall {
  name: string | undefined;
  id?: string | undefined;
  input?: unknown;
}

export interface ToolEvents {
  call(call: ToolCall): Extract<AgentEvent, { type: "tool.call" }>;
  result(call: ToolCall, output: unknown, isError?: boolean): Extract<AgentEvent, { type: "tool.result" }>;
}

const SUMMARY_FIELDS = [
  "command",
  "file_path",
  "filePath",
  "notebook_path",
  "pattern",
  "path",
  "url",
  "query",
  "description",
];

/** Makes the events for one agent's tools. */
export function toolEvents({ readOnly, shell }: ToolNames): ToolEvents {
  const use = ({ name, id, input }: ToolCall): ToolUse => {
    if (!name) throw new TypeError("it names no tool");
    // Short, because it only tells apart the few calls that are open at once, and must not give the input away.
    const inputKey = id || input === undefined ? undefined : hash("sha1", JSON.stringify(input)).slice(0, 4);
    return { toolName: name, toolUseId: id, inputKey, mayWrite: !readOnly.includes(name) };
  };
  return {
    call: (call) => ({
      type: "tool.call",
      ...use(call),
      input: call.input,
      summary: textAt(call.input, SUMMARY_FIELDS.find((field) => textAt(call.input, field)) ?? ""),
      shellCommand: shell.includes(call.name ?? "") ? textAt(call.input, "command") : undefined,
      sourceId: call.id && `call:${call.id}`,
    }),
    result: (call, output, isError) => ({
      type: "tool.result",
      ...use(call),
      output,
      isError,
      sourceId: call.id && `result:${call.id}`,
    }),
  };
}

/** The end of a turn that went well, after its reply if there is one. */
export function completion(reply: string | undefined): AgentEvent[] {
  const finish: AgentEvent = { type: "turn.finish", outcome: "completed" };
  return reply ? [{ type: "reply", text: reply }, finish] : [finish];
}

/** The answer that gives the model context, in the shape that Claude Code, Codex and Gemini CLI share. */
export function contextResponse(hookEventName: string, additionalContext: string | undefined): string {
  return additionalContext ? JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } }) : "";
}
