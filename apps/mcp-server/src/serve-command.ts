import type { CommandModule } from "yargs";
import { DATA_OPTION } from "./program.js";
import type { ServeFlags } from "./serve.js";

/** `turritopsis serve`, and the whole of `turritopsis-mcp`. The SDK loads only when it runs. */
export function serveCommand(command: "serve" | "$0"): CommandModule<object, ServeFlags> {
  const call = command === "serve" ? "$0 serve" : "$0";
  return {
    command,
    describe: "Serve the four MCP tools over streamable HTTP or stdio",
    builder: (parser) =>
      parser
        .options({
          stdio: { type: "boolean", default: false, describe: "Speak on standard input and output" },
          history: { type: "boolean", describe: "Add three read-only tools for Turnal's recorded history" },
          host: { type: "string", default: "127.0.0.1", describe: "Off loopback, TURRITOPSIS_TOKEN must be set" },
          port: { type: "number", default: 3013, requiresArg: true, describe: "0 picks a free port" },
          "allow-host": { type: "string", array: true, describe: "Another name that clients use; needs the token" },
          data: DATA_OPTION,
          json: { type: "boolean", describe: "Print the address as JSON" },
        })
        .example(`${call} --stdio`, "As an agent starts it")
        .example(`${call} --port 0`, "Over HTTP, on a free port"),
    handler: async (flags) => (await import("./serve.js")).serve(flags),
  };
}
