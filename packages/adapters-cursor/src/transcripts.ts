// Cursor does not document these files. They are reported to hold no times, tool results or token counts.
import { basename, dirname, join } from "node:path";
import { contentText, itemsAt, type Transcripts, textAt, valueAt } from "@turnal/adapters-sdk";
import { tools } from "./translate.js";

export const transcripts: Transcripts = {
  paths({ root, home, session }) {
    const folder = root.replace(/[^a-zA-Z0-9]+/g, "-").replace(/^-|-$/g, "");
    return session ? [] : [join(home, ".cursor", "projects", folder, "agent-transcripts")];
  },

  identify(_row, path, { root }) {
    const [name, folder] = [basename(path, ".jsonl"), dirname(path)];
    return basename(folder) === "subagents"
      ? { sessionId: basename(dirname(folder)), cwd: root, agentId: name }
      : { sessionId: name, cwd: root };
  },

  read(row) {
    const content = valueAt(row, "message", "content");
    const text = contentText(content);
    switch (textAt(row, "role")) {
      case "user":
        return {
          events: [{ type: "prompt", text: text.match(/<user_query>([\s\S]*)<\/user_query>/)?.[1]?.trim() ?? text }],
        };
      case "assistant": {
        const calls = itemsAt(content)
          .filter((block) => textAt(block, "type") === "tool_use")
          .map((block) => ({ name: textAt(block, "name"), input: valueAt(block, "input") }))
          .flatMap((call) => [tools.call(call), tools.result(call, undefined)]);
        return { events: text ? [{ type: "reply", text }, ...calls] : calls };
      }
      default:
        return textAt(row, "status") === "error"
          ? { events: [{ type: "turn.finish", outcome: "failed", error: textAt(row, "error") }] }
          : undefined;
    }
  },
};
