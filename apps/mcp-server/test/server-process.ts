import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { scratchDir } from "@tooling/testing";
import { onTestFinished } from "vitest";

export const SERVER = fileURLToPath(new URL("../dist/bin/turritopsis-mcp.js", import.meta.url));
export const HANDOFF = "# Handoff\n\nSummary: The release is frozen.\n";

export function project(stages = [{ id: "project.handoff", title: "Handoff", body: HANDOFF }]) {
  const document = { title: "Sample", version: 1, currents: [{ id: "project", name: "Project", stages }] };
  const root = scratchDir({ ".turritopsis/stages.json": JSON.stringify(document, null, 2) });
  const dataFile = join(root, ".turritopsis/stages.json");
  return { root, dataFile, stagesOnDisk: () => JSON.parse(readFileSync(dataFile, "utf8")).currents[0].stages };
}

export async function connect(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  /** The parsed result, or `{ error }` with the text of a tool error. */
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return isError ? { error: content[0].text } : JSON.parse(content[0].text);
  };
  return { client, call, pid: transport.pid };
}

export function startServer(cwd, ...args) {
  return connect(
    new StdioClientTransport({ command: process.execPath, args: [SERVER, "--stdio", ...args], cwd, stderr: "ignore" }),
  );
}
