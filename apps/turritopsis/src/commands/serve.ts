import { fileURLToPath } from "node:url";
import { serveCommand } from "@turritopsis/mcp-server/command-line";

type Pages = NonNullable<Parameters<typeof serveCommand>[1]>;

// Every chunk of the bundle lies in the folder that holds web/.
const projectMap: Pages = async (knowledge) =>
  (await import("@turritopsis/project-map")).projectMap(knowledge, fileURLToPath(new URL("web", import.meta.url)));

export const serve: ReturnType<typeof serveCommand> = serveCommand("serve", projectMap);
export const ui: ReturnType<typeof serveCommand> = serveCommand("ui", projectMap);
