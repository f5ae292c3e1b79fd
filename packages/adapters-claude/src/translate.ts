import { hash } from "node:crypto";
import type { AgentEvent, HookReport, ToolUse } from "@turnal/adapters-sdk";
import { type Payload, parsePayload, type ToolCall } from "./payload.js";

/** Any other tool may write, including every MCP tool. A subagent's own calls are reported one by one. */
const READ_ONLY_TOOLS = new Set([
  ...["Read", "Glob", "Grep", "LS", "LSP", "NotebookRead", "WebFetch", "WebSearch", "ToolSearch"],
  ...["Agent", "Task", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TodoWrite"],
  ...["AskUserQuestion", "EnterPlanMode", "ExitPlanMode"],
]);

const SUMMARY_FIELDS = ["command", "file_path", "notebook_path", "pattern", "url", "query", "description"];

/** The argument of `turnal claude-hook`, for payloads that do not name their event. */
const EVENTS_BY_KIND: Record<string, string> = {
  session: "SessionStart",
  user: "UserPromptSubmit",
  assistant: "Stop",
  "pre-tool": "PreToolUse",
  "tool-use": "PostToolUse",
  "tool-failure": "PostToolUseFailure",
  "tool-batch": "PostToolBatch",
};

export function translate(hook: string, value: unknown): HookReport | undefined {
  const payload = parsePayload(value);
  if (!payload) return undefined;
  return {
    sessionId: payload.session_id,
    events: eventsOf(payload.hook_event_name ?? EVENTS_BY_KIND[hook], payload),
    cwd: payload.cwd,
    providerTurnId: payload.prompt_id,
    model: payload.model,
    permissionMode: payload.permission_mode,
    transcriptPath: payload.transcript_path,
    agentId: payload.agent_id,
    agentType: payload.agent_type,
  };
}

function eventsOf(name: string | undefined, payload: Payload): AgentEvent[] {
  const { last_assistant_message: lastMessage, agent_id: agentId } = payload;
  switch (name) {
    case "SessionStart": {
      const { source, parent_session_id: parentSessionId, parent_tool_use_id: parentToolUseId } = payload;
      return [{ type: "session.start", source, parentSessionId, parentToolUseId }];
    }
    case "SessionEnd":
      return [{ type: "session.end", reason: payload.reason }];
    case "UserPromptSubmit": {
      const text = payload.prompt ?? "";
      const sourceId = payload.prompt_id && `prompt:${payload.prompt_id}:${hash("sha1", text).slice(0, 4)}`;
      // Only this prefix tells that a background task, and not a person, woke the agent.
      return [{ type: "prompt", text, synthetic: text.startsWith("<task-notification>"), sourceId }];
    }
    case "PreToolUse":
      return [callOf(payload)];
    case "PostToolUse":
      return [resultOf(payload, payload.tool_response, payload.is_error)];
    case "PostToolUseFailure":
      return [resultOf(payload, payload.error, true)];
    case "PostToolBatch":
      // A call that failed validation or was denied shows up only here. The others are dropped by their ids.
      return payload.tool_calls
        .filter((call) => call.tool_use_id)
        .flatMap((call) => {
          const failed = typeof call.tool_response === "string" && call.tool_response.startsWith("<tool_use_error>");
          return [callOf(call), resultOf(call, call.tool_response, failed)].map((event) => ({
            ...event,
            mayWrite: false,
          }));
        });
    case "SubagentStart":
      return [{ type: "subagent.start", sourceId: agentId && `subagent:${agentId}` }];
    case "SubagentStop": {
      const sourceId = agentId && `subagent-stop:${agentId}:${payload.prompt_id}`;
      return [{ type: "subagent.stop", text: lastMessage, transcriptPath: payload.agent_transcript_path, sourceId }];
    }
    case "Stop": {
      const finish: AgentEvent = { type: "turn.finish", outcome: "completed" };
      return lastMessage ? [{ type: "reply", text: lastMessage }, finish] : [finish];
    }
    case "StopFailure":
      return [{ type: "turn.finish", outcome: "failed", error: lastMessage ?? String(payload.error ?? "API error") }];
    case undefined:
      throw new TypeError("it has no hook_event_name");
    default:
      return [];
  }
}

function toolUseOf({ tool_name: toolName, tool_use_id: toolUseId }: ToolCall): ToolUse {
  if (!toolName) throw new TypeError("it has no tool_name");
  return { toolName, toolUseId, mayWrite: !READ_ONLY_TOOLS.has(toolName) };
}

function callOf(call: ToolCall): AgentEvent {
  const field = (name: string): string | undefined => {
    const value = (call.tool_input as Record<string, unknown> | null | undefined)?.[name];
    return typeof value === "string" ? value : undefined;
  };
  return {
    type: "tool.call",
    ...toolUseOf(call),
    input: call.tool_input,
    summary: SUMMARY_FIELDS.map(field).find(Boolean),
    shellCommand: call.tool_name === "Bash" ? field("command") : undefined,
    sourceId: call.tool_use_id && `call:${call.tool_use_id}`,
  };
}

function resultOf(call: ToolCall, output: unknown, isError: boolean | undefined): AgentEvent {
  const sourceId = call.tool_use_id && `result:${call.tool_use_id}`;
  return { type: "tool.result", ...toolUseOf(call), output, isError, sourceId };
}
