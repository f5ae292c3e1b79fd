import * as z from "zod/mini";

export interface Prompt {
  instructions: string;
  input: string;
}

interface Provider {
  baseUrl: string | undefined;
  apiKeyEnv: string;
  path: string;
  headers(key: string): Record<string, string>;
  body(prompt: Prompt, model: string, maxTokens: number): object;
  /** Throws if the response has another shape. `stoppedBy` is set when the model did not finish. */
  read(response: unknown): { text: string; stoppedBy: string | undefined };
}

const blocks = z.array(z.object({ type: z.string(), text: z.optional(z.string()) }));
const textOf = (content: z.output<typeof blocks>, type: string): string =>
  content.map((block) => (block.type === type ? block.text : "")).join("");
const bearer = (key: string): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {});

const openAiResponse = z.object({
  status: z.nullish(z.string()),
  incomplete_details: z.nullish(z.object({ reason: z.nullish(z.string()) })),
  output: z.array(z.object({ content: z.nullish(blocks) })),
});
const anthropicMessage = z.object({ content: blocks, stop_reason: z.nullish(z.string()) });
const chatCompletion = z.object({
  choices: z.array(
    z.object({ message: z.object({ content: z.nullish(z.string()) }), finish_reason: z.nullish(z.string()) }),
  ),
});

export type ProviderName = "openai" | "anthropic" | "openai-compatible";

export const PROVIDERS: Record<ProviderName, Provider> = {
  openai: {
    baseUrl: "https://api.openai.com/v1",
    apiKeyEnv: "OPENAI_API_KEY",
    path: "/responses",
    headers: bearer,
    // The Responses API keeps requests unless it is told not to.
    body: ({ instructions, input }, model) => ({ model, instructions, input, store: false }),
    read(response) {
      const { status, incomplete_details, output } = openAiResponse.parse(response);
      const text = textOf(
        output.flatMap(({ content }) => content ?? []),
        "output_text",
      );
      return { text, stoppedBy: status && status !== "completed" ? (incomplete_details?.reason ?? status) : undefined };
    },
  },
  anthropic: {
    baseUrl: "https://api.anthropic.com/v1",
    apiKeyEnv: "ANTHROPIC_API_KEY",
    path: "/messages",
    headers: (key) => ({ "x-api-key": key, "anthropic-version": "2023-06-01" }),
    body: ({ instructions, input }, model, maxTokens) => ({
      model,
      max_tokens: maxTokens,
      system: instructions,
      messages: [{ role: "user", content: input }],
    }),
    read(response) {
      const { content, stop_reason } = anthropicMessage.parse(response);
      return {
        text: textOf(content, "text"),
        stoppedBy: stop_reason && stop_reason !== "end_turn" ? stop_reason : undefined,
      };
    },
  },
  "openai-compatible": {
    baseUrl: undefined,
    apiKeyEnv: "OPENAI_API_KEY",
    path: "/chat/completions",
    headers: bearer,
    body: ({ instructions, input }, model) => ({
      model,
      messages: [
        { role: "system", content: instructions },
        { role: "user", content: input },
      ],
    }),
    read(response) {
      const [choice] = chatCompletion.parse(response).choices;
      return {
        text: choice?.message.content ?? "",
        stoppedBy: choice?.finish_reason?.match(/^(?:length|content_filter)$/)?.[0],
      };
    },
  },
};
