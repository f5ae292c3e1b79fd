import { type Adapter, pluginResponse, pluginText } from "@turnal/adapters-sdk";
import { transcripts } from "./transcripts.js";
import { translate } from "./translate.js";

// It listens to tool_execution_start and not to tool_call, where a fault would block the tool.
const PLUGIN_BODY = `export default function (pi) {
  const forward = async (event, ctx) => {
    try {
      const { cwd, model, sessionManager: session } = ctx;
      const files = { sessionFile: session.getSessionFile(), parentSession: session.getHeader?.()?.parentSession };
      return await send(event.type, cwd, { event, ctx: { cwd, model: model?.id, sessionId: session.getSessionId(), ...files } });
    } catch {}
  };
  for (const hook of ["session_start", "tool_execution_start", "tool_execution_end", "agent_settled", "session_shutdown"]) {
    pi.on(hook, async (event, ctx) => void (await forward(event, ctx)));
  }
  pi.on("message_end", async (event, ctx) => void (event.message?.role === "assistant" && (await forward(event, ctx))));
  pi.on("before_agent_start", async ({ type, prompt, systemPrompt }, ctx) => {
    const instruction = (await forward({ type, prompt }, ctx))?.additional_context;
    if (instruction) return { systemPrompt: systemPrompt + "\\n\\n" + instruction };
  });
}
`;

export const piAdapter: Adapter = {
  name: "pi",
  agent: "pi",
  displayName: "Pi",
  traces: [".pi"],
  settingsFiles: [],
  pluginFiles: [{ path: ".pi/extensions/turnal.ts", text: (options) => pluginText("pi", options, PLUGIN_BODY) }],
  launch: { executables: ["pi"], promptArguments: ["--print"], bypassTrustArguments: ["--approve"] },
  trustStep:
    "Start `pi` in this top folder and trust it. Until then `pi -p` skips the extension unless given --approve.",
  captureLimit: "Started in a subfolder, Pi loads no project extension. Use `turnal run -- pi` there.",
  standingInstruction: true,
  transcripts,
  translate,
  respond: pluginResponse,
};
