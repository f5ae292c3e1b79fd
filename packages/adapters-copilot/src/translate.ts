import { hash } from "node:crypto";
import {
  type AgentEvent,
  type HookReport,
  isObject,
  requireText,
  type ToolCall,
  type ToolEvents,
  textAt,
  toolEvents,
  valueAt,
} from "@turnal/adapters-sdk";

export const tools: ToolEvents = toolEvents({
  readOnly: [
    ...["view", "glob", "grep", "rg", "web_fetch", "web_search", "ask_user", "report_intent", "update_todo", "skill"],
    ...["task", "read_agent", "list_agents", "list_bash"],
    // Its names in Claude Code's hooks.
    ...["Read", "Glob", "Grep", "WebFetch", "WebSearch", "AskUserQuestion", "TodoWrite", "Agent", "Task"],
  ],
  shell: ["bash", "powershell", "Bash"],
});

/** Copilot CLI's own names for the events of Claude Code, where they differ by more than the first letter. */
const OWN_NAMES: Record<string, string> = { UserPromptSubmit: "userPromptSubmitted", Stop: "agentStop" };

export function translate(hook: string, payload: unknown): HookReport {
  if (textAt(payload, "session_id"))
    return translateClaudeStyle(textAt(payload, "hook_event_name") ?? hook, payload as object);
  const agentId = textAt(payload, "agentId");
  const parentId = textAt(payload, "parentAgentId");
  return {
    // A subagent gives its own id as the session.
    sessionId: parentId ?? requireText(payload, "sessionId"),
    events: eventsOf(hook, payload, parentId !== undefined),
    cwd: textAt(payload, "cwd"),
    transcriptPath: textAt(payload, "transcriptPath"),
    agentId: parentId && agentId,
    agentType: textAt(payload, "agentType"),
  };
}

/** Copilot CLI also runs the hooks in .claude/settings.json. Gemini CLI's payloads look alike, but for their names. */
export function translateBorrowed(payload: unknown): HookReport | undefined {
  // Of these payloads, only the start of a subagent names neither its event nor a session_id.
  const name = textAt(payload, "hook_event_name") ?? (textAt(payload, "sessionId") ? "SubagentStart" : "");
  const isGemini = /^(Before|After)/.test(name) || /\.gemini[\\/]/.test(textAt(payload, "transcript_path") ?? "");
  if (!name || isGemini || !valueAt(payload, "timestamp")) return undefined;
  const report = translateClaudeStyle(name, payload as object);
  // Both of Claude Code's settings files may deliver it. Its timestamp sets it apart from a real repeat.
  const digest = hash("sha1", JSON.stringify(payload)).slice(0, 16);
  return { ...report, events: report.events.map((event) => ({ ...event, sourceId: `${event.type}:${digest}` })) };
}

function translateClaudeStyle(name: string, payload: object): HookReport {
  const camelCased = (value: object): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(value).map(([key, field]) => [key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()), field]),
    );
  const { toolInput, toolResult, ...fields } = camelCased(payload);
  const own = {
    ...fields,
    toolArgs: toolInput,
    toolResult: isObject(toolResult) ? camelCased(toolResult) : toolResult,
  };
  return translate(OWN_NAMES[name] ?? name.replace(/^./, (letter) => letter.toLowerCase()), own);
}

function eventsOf(hook: string, payload: unknown, isSubagent: boolean): AgentEvent[] {
  const call: ToolCall = { name: textAt(payload, "toolName"), input: argumentsOf(payload) };
  const error = textAt(payload, "error", "message") ?? textAt(payload, "error");
  switch (hook) {
    case "preToolUse":
      return [tools.call(call)];
    case "postToolUse": {
      const output = textAt(payload, "toolResult", "textResultForLlm") ?? "";
      // A command that failed is still a success to Copilot CLI.
      const failed =
        (textAt(payload, "toolResult", "resultType") ?? "success") !== "success" ||
        /exit code -?[1-9]\d*>\s*$/.test(output.slice(-80));
      return [tools.result(call, output, failed)];
    }
    case "postToolUseFailure":
      return [tools.result(call, error, true)];
    case "subagentStart":
      return [{ type: "subagent.start", ownSession: true }];
    case "subagentStop":
      return [{ type: "subagent.stop", text: textAt(payload, "response") }];
  }
  if (isSubagent) return [];
  switch (hook) {
    case "sessionStart":
      return [{ type: "session.start", source: textAt(payload, "source") }];
    case "sessionEnd":
      return [{ type: "session.end", reason: textAt(payload, "reason") }];
    case "userPromptSubmitted":
      return [{ type: "prompt", text: textAt(payload, "prompt") ?? "" }];
    case "agentStop":
      return [{ type: "recovered" }, { type: "turn.finish", outcome: "completed" }];
    case "errorOccurred":
      return textAt(payload, "errorContext") === "model_call"
        ? [{ type: "turn.finish", outcome: "failed", error }]
        : [];
    default:
      return [];
  }
}

/** Older versions send the arguments as JSON text. */
function argumentsOf(payload: unknown): unknown {
  const given = valueAt(payload, "toolArgs");
  try {
    return typeof given === "string" ? JSON.parse(given) : given;
  } catch {
    return given;
  }
}
