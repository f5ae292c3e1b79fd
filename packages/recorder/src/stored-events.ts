// What recorded and imported turns store alike.
import type { AgentEvent } from "@turnal/adapters-sdk";
import type { EventPayloads } from "@turnal/event-log";
import type { IntentCommand, StatedIntent } from "./intent.js";
import type { StoredText } from "./stored-text.js";

export function storedIntent(
  text: StoredText,
  { problem, scope, evidence }: StatedIntent,
): EventPayloads["agent.intent"] {
  return {
    problem: text.prose(problem),
    ...(text.withholdsPrompts ? { redacted: true } : { scope, evidence: text.mask(evidence) }),
  };
}

export function storedCall(
  text: StoredText,
  call: Extract<AgentEvent, { type: "tool.call" }>,
  intent: IntentCommand | undefined,
): EventPayloads["tool.call"] {
  const isProse = call.shellCommand?.includes("turnal intent") === true;
  const [input, inputRef] = text.toolValue(call.input, isProse);
  return {
    tool_name: call.toolName,
    tool_use_id: call.toolUseId,
    input_key: call.inputKey,
    summary: text.summary(call.summary, isProse),
    input,
    input_ref: inputRef,
    mutation_candidate: (call.mayWrite && !intent?.alone) || undefined,
    intent_command: intent?.alone || undefined,
  };
}
