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

const AGENT_TOOLS = [
  "spawn_agent",
  "wait_agent",
  "send_input",
  "send_message",
  "followup_task",
  "list_agents",
  "close_agent",
  "resume_agent",
  "interrupt_agent",
];

export const tools: ToolEvents = toolEvents({
  readOnly: [
    ...["update_plan", "view_image", "web_search", "request_user_input", "tool_search"],
    ...AGENT_TOOLS.flatMap((name) => [name, `collaboration${name}`]),
  ],
  shell: ["Bash"],
});

export function translate(hook: string, payload: unknown): HookReport {
  const agentId = textAt(payload, "agent_id");
  return {
    sessionId: requireText(payload, "session_id"),
    events: eventsOf(hook === "-" ? requireText(payload, "hook_event_name") : hook, payload, agentId),
    cwd: textAt(payload, "cwd"),
    // A subagent has a turn id and a transcript of its own, which say nothing of its parent's.
    providerTurnId: agentId ? undefined : textAt(payload, "turn_id"),
    transcriptPath: agentId ? undefined : textAt(payload, "transcript_path"),
    model: textAt(payload, "model"),
    permissionMode: textAt(payload, "permission_mode"),
    agentId,
    agentType: textAt(payload, "agent_type"),
  };
}

function eventsOf(name: string, payload: unknown, agentId: string | undefined): AgentEvent[] {
  const call: ToolCall = {
    name: textAt(payload, "tool_name"),
    id: textAt(payload, "tool_use_id"),
    input: valueAt(payload, "tool_input"),
  };
  const lastMessage = textAt(payload, "last_assistant_message");
  switch (name) {
    case "SessionStart":
      return [{ type: "session.start", source: textAt(payload, "source") }];
    case "SessionEnd":
      return [{ type: "session.end", reason: textAt(payload, "reason") }];
    case "UserPromptSubmit":
      return agentId ? [] : [{ type: "prompt", text: textAt(payload, "prompt") ?? "" }];
    case "PreToolUse": {
      const event = tools.call(call);
      const summary = call.name === "apply_patch" ? patchedFiles(textAt(call.input, "command") ?? "") : event.summary;
      // A patch that does not apply gets no PostToolUse.
      return [{ ...event, summary, endsFailed: "apply_patch" }];
    }
    case "PostToolUse":
      return [tools.result(call, valueAt(payload, "tool_response"))];
    case "SubagentStart":
      return [{ type: "subagent.start", sourceId: agentId && `subagent:${agentId}` }];
    case "SubagentStop":
      return [{ type: "subagent.stop", text: lastMessage, transcriptPath: textAt(payload, "agent_transcript_path") }];
    case "Stop":
      return completion(lastMessage);
    case "Interrupt":
      return agentId ? [] : [{ type: "turn.finish", outcome: "interrupted" }];
    default:
      return [];
  }
}

function patchedFiles(patch: string): string {
  return [...patch.matchAll(/^\*\*\* (?:Add|Update|Delete) File: (.+)$/gm)].map((match) => match[1]).join(", ");
}
