import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { initGit, scratchDir } from "@tooling/testing";
import { maintain } from "@turritopsis/stage-maintenance";
import { dayOf, StageStore } from "@turritopsis/stage-store";
import { onTestFinished } from "vitest";

export const TODAY = dayOf(Date.now());
export const KEY = "test-key-0123456789";

export const page = (text, date = "2020-01-01", more = "") => `# Page\n\nVerified: ${date} by me\n${more}\n${text}\n`;

/** `stages` maps ids to bodies or to stored Stages. */
export function project(stages, files = {}) {
  const stored = Object.entries(stages).map(([id, stage]) => ({
    id,
    title: id,
    ...(typeof stage === "string" ? { body: stage } : stage),
  }));
  const root = scratchDir({
    "src/port.ts": "export const port = 80;\n",
    ".turritopsis/stages.json": JSON.stringify({ currents: [{ id: "p", stages: stored }] }),
    ...files,
  });
  initGit(root);
  const store = new StageStore(join(root, ".turritopsis/stages.json"));
  const stateFolder = scratchDir();
  const run = (env, options = {}) => maintain(store, { env, stateFolder, ...options });
  return { root, store, stateFolder, run, stage: (id) => store.read().stage(id) };
}

const ENVELOPES = {
  "/v1/responses": (text) => ({
    status: "completed",
    output: [
      { type: "reasoning", summary: [] },
      { type: "message", content: [{ type: "output_text", text }] },
    ],
  }),
  "/v1/messages": (text) => ({
    stop_reason: "end_turn",
    content: [
      { type: "thinking", thinking: "" },
      { type: "text", text },
    ],
  }),
  "/v1/chat/completions": (content) => ({
    choices: [{ finish_reason: "stop", message: { role: "assistant", content } }],
  }),
};

export const update = ({ stage }, more = {}) => ({
  ...{ stage_id: stage.stage_id, action: "update", body: stage.body.replace("port 79", "port 80") },
  ...{ evidence_paths: ["src/port.ts"], rationale: "The file says so.", ...more },
});

/** A model on loopback. `answer` gives the reply, or answers through the response itself and gives nothing. */
export async function mockModel(answer = (input) => update(input), provider = "openai-compatible") {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const input = JSON.parse(body.input ?? body.messages.at(-1).content);
    requests.push({ url: request.url, headers: request.headers, body, input });
    const reply = await answer(input, response, requests.length);
    if (reply)
      response.end(JSON.stringify(ENVELOPES[request.url](typeof reply === "string" ? reply : JSON.stringify(reply))));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const env = {
    TURRITOPSIS_LLM_PROVIDER: provider,
    TURRITOPSIS_LLM_MODEL: "m",
    TURRITOPSIS_LLM_BASE_URL: url,
    OPENAI_API_KEY: KEY,
    ANTHROPIC_API_KEY: KEY,
  };
  return { requests, url, env };
}
