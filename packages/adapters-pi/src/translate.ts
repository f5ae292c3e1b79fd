import {
  type AgentEvent,
  completion,
  contentText,
  type HookReport,
  requireText,
  type ToolEvents,
  textAt,
  toolEvents,
  valueAt,
} from "@turnal/adapters-sdk";

export const tools: ToolEvents = toolEvents({
  readOnly: ["read", "grep", "find", "ls"],
  shell: ["bash", "powershell"],
});

/** A fork names its parent's file, which is called TIME_ID.jsonl. */
export const sessionIdOfFile = (path: string | undefined): string | undefined =>
  path
    ?.match(/_([\w-]+)\.jsonl$/)?.[1]
    ?.split("_")
    .at(-1);

/** What an assistant message says, and whether it ends the turn badly. Pi may still try again after an error. */
export function answerEvents(message: unknown): AgentEvent[] {
  const text = contentText(valueAt(message, "content"));
  const reply: AgentEvent[] = text ? [{ type: "reply", text, interim: true }] : [];
  switch (textAt(message, "stopReason")) {
    case "error":
      return [...reply, { type: "turn.finish", outcome: "failed", error: textAt(message, "errorMessage") }];
    case "aborted":
      return [...reply, { type: "turn.finish", outcome: "interrupted" }];
    default:
      return text ? [{ type: "recovered" }, ...reply] : [];
  }
}

export function translate(hook: string, payload: unknown): HookReport {
  // The original Turnal's extension sends its fields at the top, in snake case.
  const field = (group: string, name: string): unknown =>
    valueAt(payload, group, name) ??
    valueAt(payload, name) ??
    valueAt(
      payload,
      name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    );
  const text = (group: string, name: string): string | undefined => textAt(field(group, name));
  const call = { name: text("event", "toolName"), id: text("event", "toolCallId"), input: field("event", "args") };

  const events = (): AgentEvent[] => {
    switch (hook) {
      case "session_start": {
        const parentSessionId = sessionIdOfFile(text("ctx", "parentSession")) ?? text("ctx", "parentSessionId");
        return [{ type: "session.start", source: text("event", "reason"), parentSessionId }];
      }
      case "session_shutdown":
        return [{ type: "session.end", reason: text("event", "reason") }];
      case "before_agent_start":
        return [{ type: "prompt", text: text("event", "prompt") ?? "" }];
      case "tool_execution_start":
        return [tools.call(call)];
      case "tool_execution_end":
        return [tools.result(call, field("event", "result"), field("event", "isError") === true)];
      case "message_end":
        return textAt(field("event", "message"), "role") === "assistant" ? answerEvents(field("event", "message")) : [];
      case "agent_settled":
        return field("event", "aborted")
          ? [{ type: "turn.finish", outcome: "interrupted" }]
          : completion(text("event", "text"));
      default:
        return [];
    }
  };

  return {
    sessionId: text("ctx", "sessionId") ?? requireText(payload, "ctx", "sessionId"),
    events: events(),
    cwd: text("ctx", "cwd"),
    model: text("ctx", "model"),
    transcriptPath: text("ctx", "sessionFile"),
  };
}
