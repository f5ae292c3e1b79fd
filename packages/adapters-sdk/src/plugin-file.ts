import type { InstallOptions } from "./adapter.js";

/** How a generated plugin begins, ours or the original Turnal's. */
export const PLUGIN_MARK = "// Managed by Turnal.";

// The client lies beside the launcher, so this text need not change when Turnal does.
const THROUGH_CLIENT = `import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { HOME, TURNAL_STATE_DIR, XDG_STATE_HOME } = process.env;
const state = TURNAL_STATE_DIR || join(XDG_STATE_HOME || join(HOME || homedir(), ".local/state"), "turnal");
const deliver = async (...call) => (await import(pathToFileURL(join(state, "plugin-client.mjs")).href)).deliver(...call);`;

const throughCommand = (command: string): string => `import { exec } from "node:child_process";

const deliver = (adapter, hook, cwd, payload) =>
  new Promise((resolve) => {
    const line = ${JSON.stringify(`${command} adapter capture `)} + adapter + " " + hook;
    const child = exec(line, { cwd, timeout: 30000 }, (_error, answer) => resolve(answer));
    child.stdin.on("error", () => {}).end(payload);
  });`;

/**
 * The text of a plugin that runs inside an agent. `body` may call `send(hook, folder, payload)`, which gives the
 * hook's answer as an object and never fails, and may await `sent`, which settles once all is delivered.
 */
export function pluginText(adapter: string, { command }: InstallOptions, body: string): string {
  return `${PLUGIN_MARK} \`turnal init\` rewrites this file. It does nothing where Turnal is not installed.
${command === "turnal" ? THROUGH_CLIENT : throughCommand(command)}

// One at a time, so that events keep their order even where the agent does not wait for a handler.
let sent = Promise.resolve({});
async function send(hook, folder, payload) {
  try {
    const text = JSON.stringify(payload);
    sent = sent.then(async () => JSON.parse(await deliver(${JSON.stringify(adapter)}, hook, folder, text))).catch(() => ({}));
  } catch {}
  return sent;
}

${body}`;
}

/** What a hook answers to a generated plugin. */
export function pluginResponse(_hook: string, context: string | undefined): string {
  return JSON.stringify({ additional_context: context });
}
