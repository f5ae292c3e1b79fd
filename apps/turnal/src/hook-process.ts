import { closeSync, openSync, writeSync } from "node:fs";
import { devNull } from "node:os";
import { textAt } from "@turnal/adapters-sdk";
import { EXTERNAL_HOOK, type HookCall, MAX_PAYLOAD_BYTES, runHook } from "@turnal/recorder";
import { findRoot } from "@turnal/workspace";
import { hookHost } from "./host.js";

/** A host that never closes its end of the pipe must not hold the hook for ever. */
const INPUT_WAIT_MS = 3000;

/** Takes the adapter, the hook, the project folder and, if the payload is not on standard input, its inbox file. */
export async function runHookProcess([adapter = "", hook = "-", start, file]: (string | undefined)[]): Promise<never> {
  try {
    const host = hookHost();
    const payload = file ? { file } : await readInput();
    const call = { adapter, hook, start: start || process.cwd(), payload, runId: process.env.TURNAL_RUN_ID };
    const isExternal = adapter !== "" && "length" in payload && !host.adapters.some(({ name }) => name === adapter);
    const result = await runHook(host, isExternal ? await throughExecutable(call, payload) : call);
    const { response, finish } = isExternal ? { ...result, response: "{}" } : result;
    try {
      if (response) writeSync(1, `${response}\n`);
      // This lets the launcher return. No file of ours may get the freed descriptor, where stray output would go.
      closeSync(1);
      openSync(devNull, "w");
    } finally {
      await finish();
    }
  } catch {
    // Whatever went wrong, the agent must not be blocked or told.
  }
  process.exit(0);
}

/** The call with its payload replaced by what turnal-adapter-NAME made of it. */
async function throughExecutable(call: HookCall, payload: Uint8Array): Promise<HookCall> {
  const { askExternalAdapter } = await import("./external-adapters.js");
  const answer = await askExternalAdapter(call.adapter, call.hook, payload);
  const cwd = "events" in answer ? textAt(answer.events[0], "cwd") : textAt(answer.payload, "cwd");
  const start = (cwd && findRoot(cwd)) || call.start;
  return { ...call, hook: EXTERNAL_HOOK, start, payload: Buffer.from(JSON.stringify(answer)) };
}

async function readInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise((resolve) => {
    const timer = setTimeout(resolve, INPUT_WAIT_MS);
    process.stdin.on("end", resolve).on("error", resolve);
    process.stdin.on("data", (chunk) => {
      // The rest is read and dropped, so that the agent's write does not fail.
      if (size <= MAX_PAYLOAD_BYTES) chunks.push(chunk);
      size += chunk.length;
      timer.refresh();
    });
  });
  return Buffer.concat(chunks);
}
