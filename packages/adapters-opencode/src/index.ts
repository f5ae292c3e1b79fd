import { type Adapter, pluginResponse, pluginText } from "@turnal/adapters-sdk";
import { transcripts } from "./transcripts.js";
import { translate } from "./translate.js";

const PLUGIN_BODY = `// OpenCode sends hundreds of events in a turn. It also replays the parts of a fork, before any prompt.
function matters({ type, properties }, prompted) {
  const part = type === "message.part.updated" ? properties?.part : undefined;
  if (part && !prompted.has(part.sessionID)) return false;
  if (part) return part.type === "text" ? Boolean(part.time?.end) : part.state?.status === "error";
  return type === "session.created" || type === "session.error" || type === "session.idle";
}

export const TurnalPlugin = async ({ directory }) => {
  const instructions = new Map();
  const forward = (hook, payload) => send(hook, directory, { ...payload, directory });
  return {
    event: async ({ event }) => void (matters(event, instructions) && (await forward("event", { event }))),
    "chat.message": async (input, output) => {
      instructions.set(input.sessionID, (await forward("chat.message", { input, output }))?.additional_context);
    },
    "experimental.chat.system.transform": async (input, output) => {
      const instruction = instructions.get(input.sessionID);
      if (instruction) output.system.push(instruction);
    },
    "tool.execute.before": async (input, output) => void (await forward("tool.execute.before", { input, output })),
    "tool.execute.after": async (input, output) => void (await forward("tool.execute.after", { input, output })),
    // OpenCode does not wait for event handlers, but it waits for this.
    dispose: async () => void (await sent),
  };
};
`;

export const opencodeAdapter: Adapter = {
  name: "opencode",
  agent: "opencode",
  displayName: "OpenCode",
  traces: [".opencode", "opencode.json", "opencode.jsonc", ".config/opencode"],
  settingsFiles: [],
  pluginFiles: [
    { path: ".opencode/plugins/turnal.js", text: (options) => pluginText("opencode", options, PLUGIN_BODY) },
  ],
  launch: { executables: ["opencode"], promptArguments: ["run"] },
  trustStep: "Restart OpenCode if it is running here. It needs no approval.",
  standingInstruction: true,
  transcripts,
  translate,
  respond: pluginResponse,
};
