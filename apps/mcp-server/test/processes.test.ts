import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { scratchDir, waitFor, writeFiles } from "@tooling/testing";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { connect, project, SERVER, startServer } from "./server-process.js";

const stage_id = "project.handoff";
const run = (cwd, args, options = {}) => execa(process.execPath, [SERVER, ...args], { cwd, reject: false, ...options });

async function startHttp(cwd, args = [], env = {}) {
  const server = run(cwd, ["--port", "0", ...args], { env });
  onTestFinished(() => void server.kill());
  const [line] = await once(server.stdout, "data");
  return new URL(`http://127.0.0.1:${/:(\d+)\/mcp/.exec(line)[1]}/mcp`);
}

test("M1: several servers write at once; every edit lands, and one stale revision wins once", async () => {
  const stages = [stage_id, "project.s0", "project.s1", "project.s2"].map((id) => ({ id, body: "start" }));
  const { root, dataFile, stagesOnDisk } = project(stages);
  const overHttp = startHttp(root).then((url) => connect(new StreamableHTTPClientTransport(url)));
  const servers = await Promise.all([startServer(root), startServer(root), overHttp]);
  const rounds = Array.from({ length: 12 }, (_, round) => round);
  await Promise.all(
    servers.flatMap(({ call }, at) =>
      rounds.flatMap((round) =>
        [stage_id, `project.s${at}`].map((id) =>
          call("update_stage", { stage_id: id, mode: "append", body: `${at}-${round}` }),
        ),
      ),
    ),
  );
  expect(stagesOnDisk().map(({ body }) => new Set(body.split("\n\n")).size)).toEqual([37, 13, 13, 13]);
  expect(JSON.parse(readFileSync(dataFile, "utf8")).version).toBe(73);
  expect(readFileSync(join(root, ".turritopsis/changelog.jsonl"), "utf8").match(/\n/g)).toHaveLength(72);

  const { revision } = await servers[0].call("get_stage", { stage_id });
  const results = await Promise.all(
    servers.map(({ call }, at) => call("update_stage", { stage_id, body: `won ${at}`, expected_revision: revision })),
  );
  expect(results.map((result) => result.ok).sort()).toEqual([false, false, true]);
});

test("M1: a server killed while it writes loses nothing that it acknowledged, and frees the lock", async () => {
  const { root, stagesOnDisk } = project();
  const [victim, survivor] = await Promise.all([startServer(root), startServer(root)]);
  const acknowledged = [];
  const writes = Array.from({ length: 200 }, async (_, at) => {
    await victim.call("update_stage", { stage_id, mode: "append", body: `edit ${at}.` });
    if (acknowledged.push(at) === 5) process.kill(victim.pid, "SIGKILL");
  });
  expect((await Promise.allSettled(writes)).some((write) => write.status === "rejected")).toBe(true);
  expect(await survivor.call("update_stage", { stage_id, mode: "append", body: "edit after." })).toMatchObject({
    ok: true,
  });
  const { body } = stagesOnDisk()[0];
  for (const at of acknowledged) expect(body).toContain(`edit ${at}.`);
  const logged = readFileSync(join(root, ".turritopsis/changelog.jsonl"), "utf8").match(/\}\n/g);
  expect(logged).toHaveLength(body.match(/edit /g).length);
});

test("M4, M11: stdout carries only protocol messages, and the server ends with its input", async () => {
  const { root, dataFile } = project();
  const noisy = 'data:text/javascript,process.stdin.once("end",()=>console.log("a dependency logs"))';
  const server = run(root, ["--stdio"], { env: { NODE_OPTIONS: `--import=${encodeURI(noisy)}` } });
  let output = "";
  server.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "t", version: "1" } },
  });
  send({ method: "notifications/initialized" });
  server.stdin.write("not json\n");
  send({ id: 2, method: "tools/call", params: { name: "update_stage", arguments: { stage_id, body: "x" } } });
  await waitFor(() => output.includes('"id":2'));
  server.stdin.end();
  const { exitCode, stdout, stderr } = await server;
  expect(exitCode).toBe(0);
  expect(stdout.split("\n").map((line) => JSON.parse(line).id)).toEqual([1, 2]);
  expect(stderr).toContain(`Using ${dataFile}`);
  expect(stderr).toContain("a dependency logs");
});

test.skipIf(process.platform === "win32")("M11: servers end when their client is killed", async () => {
  const client = `for (let n = 0; n < 3; n++) require("child_process").spawn(process.execPath, [process.argv[1], "--stdio"], { stdio: ["pipe", "pipe", "inherit"] })`;
  const parent = execa(process.execPath, ["-e", client, SERVER], { cwd: project().root, reject: false });
  let started = "";
  parent.stderr.on("data", (chunk) => {
    started += chunk;
  });
  await waitFor(() => started.match(/Using/g)?.length === 3);
  // The servers share the client's stderr, which therefore closes only when the last of them has ended.
  const allEnded = once(parent.stderr, "end");
  parent.kill("SIGKILL");
  await expect(allEnded).resolves.toEqual([]);
});

test("M3: outside a project it says so, creates nothing, and picks up a store made later", async () => {
  const empty = scratchDir();
  const { call } = await startServer(empty);
  expect((await call("update_stage", { stage_id, mode: "create", body: "x" })).error).toMatch(
    /No .turritopsis.*\n.*turritopsis init/,
  );
  for (const args of [["--stdio"], ["--stdio", "--data", "missing.json"], ["--port", "0"]]) {
    expect(await run(empty, args, { input: "" })).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringMatching(/^error: /),
    });
  }
  expect(readdirSync(empty)).toEqual([]);
  writeFiles(empty, { ".turritopsis/stages.json": '{"title":"Late","currents":[]}' });
  expect((await call("list_stages")).title).toBe("Late");
});

test("M10, M11: HTTP checks Host and Origin on every route, and a busy port is a clear error", async () => {
  const { root } = project();
  const url = await startHttp(root);
  const status = (path, headers) =>
    new Promise((resolve) =>
      request(new URL(path, url), { method: "POST", headers }, (response) =>
        resolve(response.resume().statusCode),
      ).end(),
    );
  for (const path of ["/mcp", "/", "/api/project"]) {
    expect([
      await status(path, { host: "foreign.test" }),
      await status(path, { origin: "http://foreign.test" }),
    ]).toEqual([403, 403]);
  }
  expect(await status("/", {})).toBe(404);
  expect(await run(root, ["--port", url.port])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("already in use"),
  });
});

test("M10: off loopback it starts only with a token, and demands it", async () => {
  const { root } = project();
  const exposed = ["--host", "0.0.0.0"];
  expect(await run(root, [...exposed, "--port", "0"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("TURRITOPSIS_TOKEN"),
  });
  const token = "a-token-of-some-length";
  const url = await startHttp(root, [...exposed, "--json"], { TURRITOPSIS_TOKEN: token });
  expect((await fetch(url, { method: "POST" })).status).toBe(401);
  const { call } = await connect(
    new StreamableHTTPClientTransport(url, { requestInit: { headers: { authorization: `Bearer ${token}` } } }),
  );
  expect((await call("list_stages")).title).toBe("Sample");
});
