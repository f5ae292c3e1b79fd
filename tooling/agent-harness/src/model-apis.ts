// One answer, in each of the four APIs that the agents speak.
import type { ServerResponse } from "node:http";

export interface ModelCall {
  name: string;
  /** Text for a free-form tool. */
  input: object | string;
  namespace?: string | undefined;
}

export interface Answer {
  number: number;
  model: string | undefined;
  stream: boolean;
  text: string | undefined;
  calls: (ModelCall & { id: string })[];
  /** `output` includes `reasoning`. */
  usage: { fresh: number; cacheRead: number; cacheWrite: number; output: number; reasoning: number };
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

function sendEvents(response: ServerResponse, events: (string | Record<string, unknown>)[]): void {
  const frame = (event: (typeof events)[number]): string =>
    typeof event === "string"
      ? `data: ${event}\n\n`
      : `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  response.writeHead(200, { "content-type": "text/event-stream" }).end(events.map(frame).join(""));
}

function messages(response: ServerResponse, { number, model, stream, text, calls, usage }: Answer): void {
  const content = [
    ...(text ? [{ type: "text", text }] : []),
    ...calls.map(({ id, name, input }) => ({ type: "tool_use", id: `toolu_${id}`, name, input })),
  ];
  const tokens = {
    input_tokens: usage.fresh,
    cache_read_input_tokens: usage.cacheRead,
    cache_creation_input_tokens: usage.cacheWrite,
    output_tokens: usage.output,
  };
  const end = { stop_reason: calls.length > 0 ? "tool_use" : "end_turn", stop_sequence: null };
  const message = {
    id: `msg_mock_${number}`,
    type: "message",
    role: "assistant",
    model,
    content,
    ...end,
    usage: tokens,
  };
  const events = [
    {
      type: "message_start",
      message: { ...message, content: [], stop_reason: null, usage: { ...tokens, output_tokens: 1 } },
    },
    ...content.flatMap((block, index) => [
      {
        type: "content_block_start",
        index,
        content_block: { ...block, ...("text" in block ? { text: "" } : { input: {} }) },
      },
      {
        type: "content_block_delta",
        index,
        delta:
          "text" in block
            ? { type: "text_delta", text }
            : { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
      },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: end, usage: { output_tokens: usage.output } },
    { type: "message_stop" },
  ];
  if (stream) sendEvents(response, events);
  else sendJson(response, message);
}

function responses(response: ServerResponse, { number, model, text, calls, usage }: Answer): void {
  const content = [{ type: "output_text", text, annotations: [] }];
  const output = [
    ...(text ? [{ type: "message", id: `msg_mock_${number}`, role: "assistant", content }] : []),
    ...calls.map(({ id, name, input, namespace }) =>
      typeof input === "string"
        ? { type: "custom_tool_call", id: `ctc_${id}`, call_id: `call_${id}`, name, input }
        : {
            type: "function_call",
            id: `fc_${id}`,
            call_id: `call_${id}`,
            name,
            namespace,
            arguments: JSON.stringify(input),
          },
    ),
  ].map((item) => ({ ...item, status: "completed" }));
  const head = { id: `resp_mock_${number}`, object: "response", model };
  const tokens = {
    input_tokens: usage.fresh + usage.cacheRead,
    input_tokens_details: { cached_tokens: usage.cacheRead },
    output_tokens: usage.output,
    output_tokens_details: { reasoning_tokens: usage.reasoning },
    total_tokens: usage.fresh + usage.cacheRead + usage.output,
  };
  sendEvents(response, [
    { type: "response.created", response: head },
    ...output.map((item, index) => ({ type: "response.output_item.done", output_index: index, item })),
    { type: "response.completed", response: { ...head, status: "completed", output, usage: tokens } },
  ]);
}

function chat(response: ServerResponse, { number, model, stream, text, calls, usage }: Answer): void {
  const toolCalls = calls.map(({ id, name, input }, index) => ({
    index,
    id: `call_${id}`,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const message = { role: "assistant", content: text ?? null, tool_calls: calls.length > 0 ? toolCalls : undefined };
  const end = { index: 0, finish_reason: calls.length > 0 ? "tool_calls" : "stop" };
  const head = {
    id: `chatcmpl_mock_${number}`,
    created: Math.floor(Date.now() / 1000),
    model,
    object: `chat.completion${stream ? ".chunk" : ""}`,
  };
  const tokens = {
    prompt_tokens: usage.fresh + usage.cacheRead,
    prompt_tokens_details: { cached_tokens: usage.cacheRead },
    completion_tokens: usage.output,
    completion_tokens_details: { reasoning_tokens: usage.reasoning },
    total_tokens: usage.fresh + usage.cacheRead + usage.output,
  };
  const first = { ...head, choices: [{ index: 0, delta: message, finish_reason: null }] };
  if (stream) sendEvents(response, [first, { ...head, choices: [{ ...end, delta: {} }], usage: tokens }, "[DONE]"]);
  else sendJson(response, { ...head, choices: [{ ...end, message }], usage: tokens });
}

function generateContent(response: ServerResponse, { number, model, stream, text, calls, usage }: Answer): void {
  const parts = [
    ...(text ? [{ text }] : []),
    ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
  ];
  const reply = {
    responseId: `resp_mock_${number}`,
    modelVersion: model,
    candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: {
      promptTokenCount: usage.fresh + usage.cacheRead,
      cachedContentTokenCount: usage.cacheRead,
      candidatesTokenCount: usage.output - usage.reasoning,
      thoughtsTokenCount: usage.reasoning,
      totalTokenCount: usage.fresh + usage.cacheRead + usage.output,
    },
  };
  if (stream) sendEvents(response, [reply]);
  else sendJson(response, reply);
}

export const APIS: [path: RegExp, send: (response: ServerResponse, answer: Answer) => void][] = [
  [/\/messages$/, messages],
  [/\/responses$/, responses],
  [/\/chat\/completions$/, chat],
  [/generateContent$/i, generateContent],
];
