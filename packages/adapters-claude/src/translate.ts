import { hash } from "node:crypto";
import { type AgentEvent, completion, type HookReport, type ToolEvents, toolEvents } from "@turnal/adapters-sdk";
import { type Payload, parsePayload, type ToolCall } from "./payload.js";

export const tools: ToolEvents = toolEvents({
  readOnly: [
    ...["Read", "Glob", "Grep", "LS", "LSP", "NotebookRead", "WebFetch", "WebSearch", "ToolSearch"],
    ...["Agent", "Task", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TodoWrite"],
    ...["AskUserQuestion", "EnterPlanMode", "ExitPlanMode"],
  ],
  shell: ["Bash", "PowerShell"],
});

/** Only this prefix tells that a background task, and not a person, woke the agent. */
export const isSynthetic = (prompt: string): boolean => prompt.startsWith("<task-notification>");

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
      return [{ type: "prompt", text, synthetic: isSynthetic(text), sourceId }];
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
    case "Stop":
      return completion(lastMessage);
    case "StopFailure":
      return [{ type: "turn.finish", outcome: "failed", error: lastMessage ?? String(payload.error ?? "API error") }];
    case undefined:
      throw new TypeError("it has no hook_event_name");
    default:
      return [];
  }
}

const named = (call: ToolCall) => ({ name: call.tool_name, id: call.tool_use_id, input: call.tool_input });
const callOf = (call: ToolCall): AgentEvent => tools.call(named(call));
const resultOf = (call: ToolCall, output: unknown, isError: boolean | undefined): AgentEvent =>
  tools.result(named(call), output, isError);
