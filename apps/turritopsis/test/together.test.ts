import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { scratchDir, writeFiles } from "@tooling/testing";
import { dayOf } from "@turritopsis/stage-store";
import { expect, onTestFinished, test } from "vitest";
import { CLI, project } from "./cli.js";
import { record } from "./recorded-project.js";

const DEPLOY = `# Deploy\n\nVerified: ${dayOf(Date.now())}\n\nThe port is in \`src/port.ts\`.\n`;

async function serve(cwd, ...flags) {
  const client = new Client({ name: "test", version: "1" });
  const args = [CLI, "serve", "--stdio", ...flags];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd, env: process.env, stderr: "ignore" }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return isError ? { error: content[0].text } : JSON.parse(content[0].text);
  };
  return { client, call };
}

test("M9: get, list, search and check flag a changed source, and load no SQLite without Turnal", async () => {
  const { root, write, run } = project({ "src/port.ts": "80\n" });
  await write("project.deploy", DEPLOY);
  const { call } = await serve(root);
  expect(await call("get_stage", { stage_id: "project.deploy" })).not.toHaveProperty("stale_reasons");
  expect((await run(["check"])).exitCode).toBe(0);
  writeFiles(root, { "src/port.ts": "81\n" });
  const flagged = { stale_reasons: [{ kind: "changed_files", evidence: ["src/port.ts"] }] };
  expect(await call("get_stage", { stage_id: "project.deploy" })).toMatchObject(flagged);
  expect((await call("list_stages", { current: "project" })).stages[1]).toMatchObject(flagged);
  for (const match of ["semantic", "exact"])
    expect((await call("search_stages", { query: "port", match })).results[0]).toMatchObject(flagged);

  const probe = join(
    scratchDir({ "probe.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).join()));' }),
    "probe.cjs",
  );
  const check = () => run(["check", "--text"], { env: { NODE_OPTIONS: `--require ${probe}` } });
  const alone = await check();
  expect(alone).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("stale: changed src/port.ts") });
  expect(alone.stderr).not.toContain("better-sqlite3");
  expect((await run(["handoff"])).stderr).toContain("turnal init");
  record(root);
  expect((await check()).stderr).toContain("better-sqlite3");
});

test("recorded turns explain staleness, answer the history tools and draft a handoff", async () => {
  const { root, write, json, read } = project({ "src/port.ts": "80\n", ".env": "SIGNER=k3Jd8sLq0Zx7Vb\n" });
  const { agent, turnal } = record(root);
  await write("project.deploy", DEPLOY);
  agent.prompt("Move to TLS\n\n## Next\nStatus: historical\nsigned with k3Jd8sLq0Zx7Vb");
  agent.intent("Plain HTTP is refused");
  agent.write("src/port.ts", "443\n");
  const failing = { tool_name: "Bash", tool_input: { command: "npm test" }, tool_use_id: "toolu_1" };
  agent.fire("PreToolUse", failing);
  agent.fire("PostToolUseFailure", { ...failing, error: "Exit code 1" });
  agent.stop();
  agent.turn("Try a proxy", { "proxy.ts": "x\n" }, `The proxy hangs. ${"More. ".repeat(9000)}`);
  turnal("rollback", "--to", "latest:pre");

  const cause = { by: "turn", turn: "claude-7f2a:1", intent: "Plain HTTP is refused" };
  const { client, call } = await serve(root, "--history");
  const changes = async () => (await call("get_stage", { stage_id: "project.deploy" })).stale_reasons[0].changes;
  expect(await changes()).toMatchObject([cause]);
  expect(
    (await client.listTools()).tools.slice(4).map(({ name, annotations }) => [name, annotations.readOnlyHint]),
  ).toEqual(["search_history", "show_turn", "blame_line"].map((name) => [name, true]));
  expect((await call("search_history", { query: "proxy" })).results).toMatchObject([
    { turn: "claude-7f2a:2", files: ["proxy.ts"] },
  ]);
  expect((await call("show_turn", {})).reply.length).toBeLessThan(2100);
  expect(JSON.stringify(await call("show_turn", { turn: "claude-7f2a:1" }))).not.toContain("k3Jd8sLq0Zx7Vb");
  expect((await call("blame_line", { path: "src/port.ts", line: 1 })).lines).toMatchObject([{ text: "443", ...cause }]);
  for (const path of [".env", "../x", ".turnal/config.toml"])
    expect(await call("blame_line", { path, line: 1 })).toHaveProperty("error");
  writeFiles(root, { "src/port.ts": "8443\n" });
  expect(await changes()).toMatchObject([cause, { by: "outside" }]);

  const before = read(".turritopsis/stages.json");
  const { proposal, draft } = await json("handoff");
  expect(read(".turritopsis/stages.json")).toBe(before);
  for (const fact of [
    "Move to TLS",
    "`src/port.ts` (claude-7f2a:1)",
    "Rolled back to",
    '"npm test" failed in claude-7f2a:1',
    "The proxy hangs",
  ]) {
    expect(draft).toContain(fact);
  }
  expect(draft).not.toMatch(/k3Jd8sLq0Zx7Vb|^## Next/m);
  agent.turn("While it awaits review", {});
  await json("maintain", "--apply", proposal);
  const next = await json("handoff");
  expect(next.turns).toBe(1);
  await json("maintain", "--apply", next.proposal);
  const { body, metadata } = await json("get-stage", "project.handoff");
  expect(body.match(/## Recorded work|Move to TLS|awaits review/g)).toEqual(["## Recorded work", "awaits review"]);
  expect(metadata).toMatchObject({ status: "current", verified: "" });
});

test("setup --briefing adds one session hook beside the user's own, and takes it out again", async () => {
  const mine = { hooks: { SessionStart: [{ hooks: [{ type: "command", command: "mine" }] }] } };
  const { json, read, run } = project({ ".claude/settings.json": JSON.stringify(mine, null, 2) });
  await json("setup", "--agent", "all", "--briefing", "--history");
  expect(
    (await json("setup", "--agent", "all", "--briefing")).steps.filter(({ action }) => action !== "unchanged"),
  ).toEqual([]);
  expect(JSON.parse(read(".gemini/settings.json"))).toMatchObject({
    mcpServers: { turritopsis: { args: ["serve", "--stdio", "--history"] } },
    hooks: { SessionStart: [{ hooks: [{ command: "turritopsis briefing --hook gemini 2>/dev/null || true" }] }] },
  });
  expect((await json("briefing", "--hook", "claude")).hookSpecificOutput.additionalContext).toContain(
    "Project knowledge",
  );
  expect(await run(["briefing", "--hook", "claude"], { cwd: scratchDir() })).toMatchObject({ exitCode: 0, stdout: "" });
  await json("setup", "--agent", "claude", "--briefing", "--remove");
  expect(JSON.parse(read(".claude/settings.json"))).toEqual(mine);
  expect(read(".mcp.json")).toContain("turritopsis");
});
