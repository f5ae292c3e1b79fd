import {
  type AgentEvent,
  completion,
  type HookReport,
  requireText,
  type ToolCall,
  type ToolEvents,
  textAt,
  toolEvents,
  valueAt,
} from "@turnal/adapters-sdk";

export const tools: ToolEvents = toolEvents({
  readOnly: [
    "Read",
    "Grep",
    "Glob",
    "LS",
    "List",
    "ReadLints",
    "SemanticSearch",
    "WebSearch",
    "WebFetch",
    "TodoWrite",
    "Task",
  ],
  shell: ["Shell"],
});

const OUTCOMES: Record<string, "interrupted" | "failed"> = { aborted: "interrupted", error: "failed" };

export function translate(hook: string, payload: unknown): HookReport {
  const name = hook === "-" ? requireText(payload, "hook_event_name") : hook;
  const conversationId = textAt(payload, "conversation_id") ?? requireText(payload, "session_id");
  const where = {
    cwd: textAt(payload, "workspace_roots", "0") ?? textAt(payload, "cwd"),
    model: textAt(payload, "model"),
  };
  if (name === "subagentStart" || name === "subagentStop")
    return { ...where, ...subagentReport(name, conversationId, payload) };
  return {
    ...where,
    sessionId: conversationId,
    events: eventsOf(name, payload),
    providerTurnId: textAt(payload, "generation_id"),
    transcriptPath: textAt(payload, "transcript_path"),
  };
}

/** Cursor can also run the hooks in .claude/settings.json, with its own payloads. */
export function translateBorrowed(payload: unknown): HookReport | undefined {
  return textAt(payload, "conversation_id") ? translate("-", payload) : undefined;
}

/** A subagent is a session of its own, which names its parent. */
function subagentReport(name: string, conversationId: string, payload: unknown): HookReport {
  const parentSessionId = textAt(payload, "parent_conversation_id") ?? conversationId;
  // The id may be that of a tool call, which can hold any character.
  const sessionId =
    textAt(payload, "subagent_id")
      ?.replace(/[^\w-]/g, "-")
      .slice(0, 128) ?? conversationId;
  const summary = textAt(payload, "summary");
  if (sessionId === parentSessionId) {
    return {
      sessionId,
      events: [name === "subagentStart" ? { type: "subagent.start" } : { type: "subagent.stop", text: summary }],
    };
  }
  const start: AgentEvent = {
    type: "session.start",
    parentSessionId,
    parentToolUseId: textAt(payload, "tool_call_id"),
  };
  return {
    sessionId,
    model: textAt(payload, "subagent_model"),
    events: name === "subagentStart" ? [start] : completion(undefined),
  };
}

function eventsOf(name: string, payload: unknown): AgentEvent[] {
  const call: ToolCall = {
    name: textAt(payload, "tool_name"),
    id: textAt(payload, "tool_use_id"),
    input: valueAt(payload, "tool_input"),
  };
  switch (name) {
    case "sessionStart":
      return [{ type: "session.start" }];
    case "sessionEnd":
      return [{ type: "session.end", reason: textAt(payload, "reason") }];
    case "beforeSubmitPrompt": {
      const generation = textAt(payload, "generation_id");
      return [
        { type: "prompt", text: textAt(payload, "prompt") ?? "", sourceId: generation && `prompt:${generation}` },
      ];
    }
    case "preToolUse":
      return [tools.call(call)];
    case "postToolUse": {
      const output = valueAt(payload, "tool_output");
      return [tools.result(call, output, call.name === "Shell" && /"exitCode":\s*-?[1-9]/.test(String(output)))];
    }
    case "postToolUseFailure":
      return [tools.result(call, textAt(payload, "error_message") ?? textAt(payload, "failure_type"), true)];
    // Only the original Turnal installed this one.
    case "afterFileEdit": {
      const edit = {
        name: "Edit",
        input: { file_path: textAt(payload, "file_path"), edits: valueAt(payload, "edits") },
      };
      return [{ ...tools.call(edit), alreadyApplied: true }, tools.result(edit, undefined)];
    }
    case "afterAgentResponse":
      return [{ type: "reply", text: textAt(payload, "text") ?? "", interim: true }];
    case "stop":
      return [{ type: "turn.finish", outcome: OUTCOMES[textAt(payload, "status") ?? ""] ?? "completed" }];
    default:
      return [];
  }
}
