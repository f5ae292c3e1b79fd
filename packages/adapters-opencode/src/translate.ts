import {
  type AgentEvent,
  contentText,
  type HookReport,
  itemsAt,
  requireText,
  type ToolCall,
  type ToolEvents,
  textAt,
  toolEvents,
  valueAt,
} from "@turnal/adapters-sdk";

export const tools: ToolEvents = toolEvents({
  readOnly: [
    "read",
    "glob",
    "grep",
    "list",
    "lsp",
    "webfetch",
    "websearch",
    "codesearch",
    "todoread",
    "todowrite",
    "question",
    "skill",
    "task",
  ],
  shell: ["bash"],
});

export function promptOf(parts: unknown[]): AgentEvent {
  const written = parts.filter((part) => textAt(part, "type") === "text" && !valueAt(part, "synthetic"));
  // `opencode run` puts quotes around a prompt that has spaces.
  const text = contentText(written).replace(/^"((?:[^"\\]|\\.)*)"$/s, (whole, inner: string) =>
    inner.includes(" ") ? inner.replaceAll('\\"', '"') : whole,
  );
  return { type: "prompt", text, synthetic: written.length === 0 && parts.some((part) => valueAt(part, "synthetic")) };
}

export function failureOf(error: unknown): AgentEvent {
  if (textAt(error, "name") === "MessageAbortedError") return { type: "turn.finish", outcome: "interrupted" };
  return { type: "turn.finish", outcome: "failed", error: textAt(error, "data", "message") ?? textAt(error, "name") };
}

export const callOf = (part: unknown): ToolCall => ({
  name: textAt(part, "tool"),
  id: textAt(part, "callID"),
  input: valueAt(part, "state", "input"),
});

export function translate(hook: string, payload: unknown): HookReport | undefined {
  const cwd = textAt(payload, "directory");
  if (hook === "event") {
    const report = eventReport(valueAt(payload, "event") ?? payload);
    return report && { ...report, cwd };
  }
  // The original Turnal's plugin sends these fields at the top.
  const [input, output] = [valueAt(payload, "input") ?? payload, valueAt(payload, "output") ?? payload];
  const model = textAt(output, "message", "model", "modelID") ?? textAt(payload, "model");
  return {
    sessionId: textAt(payload, "sessionID") ?? requireText(input, "sessionID"),
    cwd,
    model,
    events: hookEvents(hook, input, output),
  };
}

function hookEvents(hook: string, input: unknown, output: unknown): AgentEvent[] {
  const call = { name: textAt(input, "tool"), id: textAt(input, "callID"), input: valueAt(output, "args") };
  switch (hook) {
    case "chat.message": {
      const id = textAt(output, "message", "id");
      return [{ ...promptOf(itemsAt(output, "parts")), sourceId: id && `prompt:${id}` }];
    }
    case "tool.execute.before":
      return [tools.call(call)];
    case "tool.execute.after":
      return [tools.result(call, valueAt(output, "output") ?? output, Boolean(valueAt(output, "metadata", "exit")))];
    case "user.completed":
      return [{ type: "prompt", text: textAt(input, "text") ?? "" }];
    case "assistant.completed":
      return [{ type: "reply", text: textAt(input, "text") ?? "", interim: true }];
    default:
      return [];
  }
}

function eventReport(event: unknown): HookReport | undefined {
  const facts = valueAt(event, "properties");
  const part = valueAt(facts, "part");
  const type = requireText(event, "type");
  const sessionId = textAt(facts, "sessionID") ?? textAt(part, "sessionID") ?? textAt(facts, "info", "id");
  if (!sessionId) return undefined;
  const only = (...events: AgentEvent[]): HookReport => ({ sessionId, events });
  switch (type) {
    case "session.created": {
      const parentId = textAt(facts, "info", "parentID");
      if (!parentId) return only({ type: "session.start" });
      const agent = { agentId: sessionId, agentType: textAt(facts, "info", "agent") };
      return { sessionId: parentId, ...agent, events: [{ type: "subagent.start", ownSession: true }] };
    }
    case "session.error":
      return only(failureOf(valueAt(facts, "error")));
    case "session.idle":
      return only({ type: "turn.finish", outcome: "completed" });
    case "message.part.updated": {
      // A tool that throws gets no tool.execute.after.
      if (textAt(part, "state", "status") === "error")
        return only(tools.result(callOf(part), textAt(part, "state", "error"), true));
      const text =
        textAt(part, "type") === "text" && valueAt(part, "time", "end") && !valueAt(part, "synthetic")
          ? textAt(part, "text")
          : undefined;
      return text ? only({ type: "reply", text, interim: true, sourceId: `reply:${textAt(part, "id")}` }) : only();
    }
    default:
      return only();
  }
}
