import { join } from "node:path";
import { RUN_ID } from "../run-id.js";
import type { HookProgram } from "./launcher.js";

export const PLUGIN_CLIENT = "plugin-client.mjs";

/** The launcher's twin for plugins that run inside an agent, on Node or Bun. It starts no process while a recorder runs. */
export function pluginClientText(stateFolder: string, { node, script }: HookProgram): string {
  return `// Written by Turnal. Agents' plugins import it.
import { spawn } from "node:child_process";
import { existsSync, lstatSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";

const isMine = (path) => !process.getuid || lstatSync(path).uid === process.getuid();
let count = 0;

function askRecorder(channel, file) {
  const address = readFileSync(join(channel, "address"), "utf8");
  const seconds = Number.parseFloat(readFileSync(join(channel, "wait"), "utf8"));
  if (!isMine(address)) return undefined;
  return new Promise((resolve) => {
    let text = "";
    const socket = connect(address, () => socket.write(JSON.stringify({ ask: "hook", file }) + "\\n"));
    socket.setTimeout(seconds * 1000, () => socket.destroy());
    socket.setEncoding("utf8");
    socket.on("data", (chunk) => (text += chunk));
    socket.on("error", () => {});
    socket.on("close", () => resolve(text.endsWith("\\n") ? text : undefined));
  });
}

function recordInNode(args, input) {
  const { NODE_OPTIONS, NODE_EXTRA_CA_CERTS, ...env } = process.env;
  const options = { env, stdio: ["pipe", "pipe", "ignore"], windowsHide: true };
  return new Promise((resolve) => {
    let answer = "";
    const child = spawn(${JSON.stringify(node)}, [${JSON.stringify(script)}, "--hook", ...args], options);
    // Node closes its output once the event is safe, and tidies up without the agent waiting.
    child.stdout.on("data", (chunk) => (answer += chunk)).on("end", () => resolve(answer));
    child.on("error", () => resolve("")).unref();
    setTimeout(resolve, 30000, "").unref();
    child.stdin.on("error", () => {}).end(input);
  });
}

export async function deliver(adapter, hook, folder, payload) {
  let root = realpathSync(folder);
  for (; !existsSync(join(root, ".turnal")); root = dirname(root)) if (root === dirname(root)) return "{}";
  const run = join(${JSON.stringify(join(stateFolder, "run"))}, root.replace(/^([a-z]):/i, "$1"), ".turnal");
  const runId = process.env.TURNAL_RUN_ID?.match(${RUN_ID}) ?? [];
  const file = [[process.pid, Date.now(), ++count].join(""), adapter, hook, ...runId].join("+");
  try {
    if (!isMine(join(run, "inbox"))) throw new Error("not this user's inbox");
    writeFileSync(join(run, "inbox", file), payload, { flag: "wx", mode: 0o600 });
  } catch {
    return recordInNode([adapter, hook, root], payload);
  }
  try {
    return JSON.parse(await askRecorder(join(run, "channel"), file)).response;
  } catch {
    return recordInNode([adapter, hook, root, file], "");
  }
}
`;
}
