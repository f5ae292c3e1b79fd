import {
  type AgentEvent,
  completion,
  contentText,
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
    ...["read_file", "read_many_files", "list_directory", "glob", "grep_search", "search_file_content"],
    ...["web_fetch", "google_web_search", "write_todos", "ask_user", "activate_skill", "update_topic"],
    ...["invoke_agent", "complete_task"],
  ],
  shell: ["run_shell_command"],
});

/** Only the text for the model tells that a command failed. */
export const reportsExitCode = (output: unknown): boolean =>
  typeof output === "string" && /^Exit Code: -?[1-9]/m.test(output.slice(-300));

export function translate(hook: string, payload: unknown): HookReport {
  return {
    sessionId: requireText(payload, "session_id"),
    events: eventsOf(hook === "-" ? requireText(payload, "hook_event_name") : hook, payload),
    cwd: textAt(payload, "cwd"),
    transcriptPath: textAt(payload, "transcript_path"),
  };
}

function eventsOf(name: string, payload: unknown): AgentEvent[] {
  const call: ToolCall = { name: textAt(payload, "tool_name"), input: valueAt(payload, "tool_input") };
  // A subagent has no events of its own, and its tool calls look like its parent's.
  const startsAgent = call.name === "invoke_agent";
  switch (name) {
    case "SessionStart":
      return [{ type: "session.start", source: textAt(payload, "source") }];
    case "SessionEnd":
      return [{ type: "session.end", reason: textAt(payload, "reason") }];
    case "BeforeAgent":
      return [{ type: "prompt", text: textAt(payload, "prompt") ?? "" }];
    case "BeforeTool":
      return startsAgent ? [tools.call(call), { type: "subagent.start" }] : [tools.call(call)];
    case "AfterTool": {
      const response = valueAt(payload, "tool_response");
      const output = valueAt(response, "llmContent");
      const failed =
        valueAt(response, "error") !== undefined || (call.name === "run_shell_command" && reportsExitCode(output));
      const result = tools.result(call, response, failed);
      return startsAgent ? [{ type: "subagent.stop", text: contentText(output) }, result] : [result];
    }
    case "AfterAgent":
      return completion(textAt(payload, "prompt_response"));
    default:
      return [];
  }
}
