// Between protocol v1 and the richer contract of the built-in adapters.
import { hash } from "node:crypto";
import type { Adapter } from "../adapter.js";
import type { AgentEvent, HookReport } from "../events.js";
import { completion, toolEvents } from "../tools.js";
import { EVENT_TYPES, type ProtocolEvent } from "./messages.js";
import type { ProtocolAdapter } from "./serve.js";

/** What an executable made of a payload, as the recorder takes it. */
export function reportOfEvents(events: ProtocolEvent[], hook: string, payload: unknown): HookReport | undefined {
  const [first] = events;
  if (!first) return undefined;
  const stated = (field: "provider_turn_id" | "model" | "permission_mode" | "transcript_path"): string | undefined =>
    events.find((event) => event[field])?.[field];
  return {
    sessionId: first.session_id,
    cwd: first.cwd,
    providerTurnId: stated("provider_turn_id"),
    model: stated("model"),
    permissionMode: stated("permission_mode"),
    transcriptPath: stated("transcript_path"),
    fingerprint: hash("sha256", JSON.stringify([hook, payload])).slice(0, 16),
    events: events.flatMap((event) =>
      agentEventsOf(event).map((made) =>
        event.source_id ? { ...made, sourceId: `${made.type}:${event.source_id}` } : { ...made, sourceId: undefined },
      ),
    ),
  };
}

function agentEventsOf(event: ProtocolEvent): AgentEvent[] {
  // The protocol does not say what a tool does, so any may write and any `command` may state an intent.
  const tools = toolEvents({ readOnly: [], shell: "tool_name" in event ? [event.tool_name] : [] });
  switch (event.type) {
    case "session.start":
      return [
        { type: "session.start", parentSessionId: event.parent_session_id, parentToolUseId: event.parent_tool_use_id },
      ];
    case "prompt.user":
      return [{ type: "prompt", text: event.text }];
    case "tool.call": {
      const call = tools.call({ name: event.tool_name, id: event.tool_use_id, input: event.input });
      return [{ ...call, alreadyApplied: event.mutation_already_applied }];
    }
    case "tool.result":
      return [tools.result({ name: event.tool_name, id: event.tool_use_id }, event.output, event.is_error)];
    case "assistant.message":
      return completion(event.text);
    case "turn.finish":
      return completion(undefined);
  }
}

/** A built-in adapter as protocol v1 sees it. What the protocol has no words for is left out. */
export function asProtocolAdapter(adapter: Adapter, version: string): ProtocolAdapter {
  const { name, displayName, agent } = adapter;
  return {
    manifest: {
      name,
      display_name: displayName,
      adapter_version: version,
      provider: agent,
      event_types: [...EVENT_TYPES],
    },
    normalize(hook, payload) {
      const report = adapter.translate(hook, payload);
      return report?.events.flatMap((event) => protocolEventOf(event, report) ?? []) ?? [];
    },
  };
}

function protocolEventOf(event: AgentEvent, report: HookReport): ProtocolEvent | undefined {
  const common = {
    session_id: report.sessionId,
    cwd: report.cwd ?? process.cwd(),
    source_id: event.sourceId,
    provider_turn_id: report.providerTurnId,
    model: report.model,
    permission_mode: report.permissionMode,
    transcript_path: report.transcriptPath,
  };
  const tool = "toolName" in event ? { tool_name: event.toolName, tool_use_id: event.toolUseId } : { tool_name: "" };
  switch (event.type) {
    case "session.start":
      return {
        ...common,
        type: event.type,
        parent_session_id: event.parentSessionId,
        parent_tool_use_id: event.parentToolUseId,
      };
    case "prompt":
      return { ...common, type: "prompt.user", text: event.text };
    case "tool.call":
      return {
        ...common,
        ...tool,
        type: event.type,
        input: event.input,
        mutation_already_applied: event.alreadyApplied,
      };
    case "tool.result":
      return { ...common, ...tool, type: event.type, output: event.output, is_error: event.isError };
    case "reply":
      return event.interim ? undefined : { ...common, type: "assistant.message", text: event.text };
    case "turn.finish":
      return { ...common, type: event.type };
    default:
      return undefined;
  }
}
