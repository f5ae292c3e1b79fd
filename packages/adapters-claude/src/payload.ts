import * as z from "zod/mini";

// A field of an unexpected type costs that field, and not the event.
const text = z.catch(z.optional(z.string()), undefined);
const flag = z.catch(z.optional(z.boolean()), undefined);
const anything = z.optional(z.unknown());

const toolCall = { tool_name: text, tool_use_id: text, tool_input: anything, tool_response: anything };

const payloadSchema = z.object({
  session_id: z.string(),
  hook_event_name: text,
  cwd: text,
  transcript_path: text,
  prompt_id: text,
  model: text,
  permission_mode: text,
  agent_id: text,
  agent_type: text,
  agent_transcript_path: text,
  parent_session_id: text,
  parent_tool_use_id: text,
  source: text,
  reason: text,
  prompt: text,
  last_assistant_message: text,
  error: anything,
  is_error: flag,
  ...toolCall,
  tool_calls: z.catch(z.array(z.object(toolCall)), []),
  // Sent only by other agents that also run the hooks in .claude/settings.json.
  timestamp: anything,
});

export type Payload = z.infer<typeof payloadSchema>;
export type ToolCall = Payload["tool_calls"][number];

/** Gives `undefined` for the look-alike payloads of Copilot CLI and Cursor. */
export function parsePayload(value: unknown): Payload | undefined {
  if (typeof value === "object" && value !== null && ("conversation_id" in value || "sessionId" in value))
    return undefined;
  const result = payloadSchema.safeParse(value);
  if (!result.success) throw new TypeError("it is not an object with a session_id");
  const { timestamp, prompt_id, tool_use_id } = result.data;
  return timestamp !== undefined && !prompt_id && !tool_use_id ? undefined : result.data;
}
