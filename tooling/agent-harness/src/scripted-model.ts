import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { contentText, itemsAt, textAt, valueAt } from "@turnal/adapters-sdk";
import { type Answer, APIS, type ModelCall, sendJson } from "./model-apis.js";
import type { Action, Step } from "./scenarios.js";

export interface Exchange {
  script: string | undefined;
  step: Step;
  answer: Answer;
  at: number;
}

/** Gives nothing for an action that the agent has no tool for. */
export type CallFor = (action: Action, offeredTools: string[]) => ModelCall | undefined;

const INTENT_REQUEST = /turnal intent(?: --(?:session|turn) [^\s<]+)*(?= --problem \\")/g;

/** A model on loopback. The last `[script:NAME]` in a request selects a script, whose next step is the answer. */
export class ScriptedModel {
  readonly exchanges: Exchange[] = [];
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch((error) => sendJson(response, { error: { message: String(error) } }, 500));
  });
  readonly #scripts: Record<string, Step[]>;
  readonly #callFor: CallFor;

  constructor(scripts: Record<string, Step[]>, callFor: CallFor) {
    this.#scripts = structuredClone(scripts);
    this.#callFor = callFor;
  }

  /** Gives its address. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const bytes = await buffer(request);
    const text = String(request.headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes);
    const path = request.url?.split("?")[0] ?? "";
    if (/count_?tokens$/i.test(path)) return sendJson(response, { input_tokens: 100, totalTokens: 100 });
    const send = APIS.find(([pattern]) => pattern.test(path))?.[1];
    if (!send) return sendJson(response, { error: { message: `There is no ${path}.` } }, 404);

    const body: unknown = JSON.parse(text);
    const tools = [
      ...itemsAt(body, "tools"),
      ...itemsAt(body, "input").flatMap((item) => itemsAt(item, "tools")),
    ].flatMap(toolNames);
    // A request without tools, or for a fixed format, is the agent's own: for a title, say.
    const isWork = tools.length > 0 && !valueAt(body, "text", "format");
    const script = isWork ? [...userText(body).matchAll(/\[script:([\w-]+)\]/g)].at(-1)?.[1] : undefined;
    const { step, calls } = this.#next(script, tools, text.match(INTENT_REQUEST)?.at(-1));
    const number = this.exchanges.length + 1;
    const isClaude = path.endsWith("/messages");
    const answer: Answer = {
      number,
      model: textAt(body, "model") ?? path.match(/models\/([^:]+)/)?.[1],
      stream: valueAt(body, "stream") === true || path.includes("streamGenerateContent"),
      text: step.text,
      calls: calls.map((call, index) => ({ ...call, id: `${number}_${index}` })),
      usage: {
        fresh: 100 + number,
        cacheRead: 1000,
        cacheWrite: isClaude ? 50 : 0,
        output: 20 + number,
        reasoning: isClaude ? 0 : 5,
      },
    };
    this.exchanges.push({ script, step, answer, at: Date.now() });
    const error = { type: "invalid_request_error", code: step.status, message: "scripted failure" };
    return step.status ? sendJson(response, { type: "error", error }, step.status) : send(response, answer);
  }

  #next(
    script: string | undefined,
    tools: string[],
    intentCommand: string | undefined,
  ): { step: Step; calls: ModelCall[] } {
    const steps = this.#scripts[script ?? ""] ?? [];
    for (let step = steps[0]; step; step = steps[0]) {
      if (!step.status) steps.shift();
      const calls = (step.calls ?? []).flatMap((action) => {
        if (!("intent" in action)) return this.#callFor(action, tools) ?? [];
        return (
          (intentCommand && this.#callFor({ shell: `${intentCommand} --problem '${action.intent}'` }, tools)) || []
        );
      });
      if (!step.calls || calls.length > 0) return { step, calls };
    }
    return { step: { text: script ? "Nothing more to do." : "Mock title" }, calls: [] };
  }
}

function toolNames(tool: unknown): string[] {
  const name = textAt(tool, "function", "name") ?? textAt(tool, "name") ?? textAt(tool, "type");
  const declared = itemsAt(tool, "functionDeclarations").flatMap(toolNames);
  const nested = itemsAt(tool, "tools")
    .flatMap(toolNames)
    .map((inner) => `${name}.${inner}`);
  return declared.length + nested.length > 0 ? [...declared, ...nested] : [name ?? ""];
}

function userText(body: unknown): string {
  return ["messages", "input", "contents"]
    .flatMap((list) => itemsAt(body, list))
    .filter((message) => textAt(message, "role") === "user" || textAt(message, "type") === "agent_message")
    .map((message) => valueAt(message, "content") ?? valueAt(message, "parts"))
    .flatMap((content) => [contentText(content), ...itemsAt(content).map((part) => textAt(part, "encrypted_content"))])
    .join("\n");
}
