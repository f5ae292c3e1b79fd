import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchDir, waitFor } from "@tooling/testing";
import { streamOf } from "@turnal/event-log";
import { expect, onTestFinished, test } from "vitest";
import { CLAUDE, Demo } from "../src/demo-project.js";
import { cli, prismClient, projectPath, startViewer } from "../src/servers.js";

async function serve(cwd, args, env) {
  const viewer = await startViewer("turnal", cwd, args, env);
  onTestFinished(viewer.stop);
  const call = await prismClient(viewer);
  const get = async (path) => (await call(projectPath(viewer) + path)).json();
  return { viewer, call, get };
}

test("nothing is read without the cookie, and the key given to the browser works once", async () => {
  const demo = new Demo(scratchDir());
  const opened = join(
    scratchDir({ "open.sh": '#!/bin/sh\necho "$1" > "$0.tmp" && mv "$0.tmp" "$0.url"\n' }),
    "open.sh",
  );
  chmodSync(opened, 0o755);
  const { viewer, call } = await serve(scratchDir(), ["--project", demo.root], { BROWSER: opened });
  expect((await fetch(`${viewer.origin}/api/projects`)).status).toBe(401);
  expect((await call("/projects", { headers: { cookie: "pass=guess" } })).status).toBe(401);
  expect((await call("/projects", { headers: { origin: "http://127.0.0.1:1" } })).status).toBe(403);
  expect((await call("/projects")).status).toBe(200);
  expect((await fetch(viewer.origin)).headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self';/,
  );

  await waitFor(() => existsSync(`${opened}.url`));
  const body = JSON.stringify({ key: readFileSync(`${opened}.url`, "utf8").trim().split("#key=")[1] });
  const exchange = () =>
    fetch(`${viewer.origin}/api/session`, { method: "POST", body, headers: { "Content-Type": "application/json" } });
  expect((await exchange()).headers.get("set-cookie")).toMatch(/Path=\/api\/[\w-]{32}\/; HttpOnly; SameSite=Strict$/);
  expect((await exchange()).status).toBe(401);
  expect(() => cli("turnal", demo.root, ["ui", "--project", "nowhere"])).toThrow(/no folder or project nowhere/);
  expect(() => cli("turnal", demo.root, ["ui", "--session", "ffff"])).toThrow(/Nothing recorded is named/);
});

test("the timeline's pages hold every turn once, in order, and outlast the loss of the index", async () => {
  const demo = new Demo(scratchDir());
  const prompts = Array.from({ length: 110 }, (_, at) => `Turn ${at}`);
  for (const [at, prompt] of prompts.entries()) {
    demo.agent = { ...CLAUDE, sessionId: `session-${at < 30 ? 9 : at % 3}` };
    await demo.prompt(500 - at, prompt);
    await demo.finish("Done.");
  }
  await demo.close();
  const { get } = await serve(demo.root);
  const seen = [];
  for (let before = "~"; before; ) {
    const page = await get(`/timeline?before=${before}`);
    seen.push(...page.entries.map(({ prompt }) => prompt));
    before = page.older;
    rmSync(join(demo.root, ".turnal/index"), { recursive: true });
  }
  expect(seen).toEqual(prompts.toReversed());
});

test("a patch's pages keep their line numbers, and odd files and paths get plain answers", async () => {
  const lines = (word) => Array.from({ length: 1500 }, (_, at) => `${at % 2 ? word : "same"} ${at + 1}`).join("\n");
  const demo = new Demo(scratchDir(), { "long.txt": lines("old"), "logo.png": "\0a" });
  await demo.prompt(1, "Rewrite");
  await demo.create("long.txt", lines("new"));
  await demo.create("logo.png", "\0b");
  await demo.create("wide.js", "x".repeat(5000));
  await demo.finish("Done.");
  await demo.close();
  const { get } = await serve(demo.root);
  const { range } = await get(`/turns/${CLAUDE.sessionId}/1`);
  const [logo, long, wide] = (await get(`/changes?from=${range.from}&to=${range.to}`)).files;
  const patch = ({ oldBlob = "", newBlob }, offset = 0) => get(`/patch?from=${oldBlob}&to=${newBlob}&offset=${offset}`);
  expect(await patch(logo)).toMatchObject({ isBinary: true, hunks: [] });
  expect(await patch(wide)).toMatchObject({ hasCutLines: true, total: 1 });
  const { total, hunks } = await patch(long, 2000);
  expect([total, hunks[0].oldStart, hunks[0].newStart, hunks[0].lines[0]]).toEqual([2250, 1335, 1334, "+new 1334"]);
  expect(await get("/patch?from=--output=x&to=HEAD")).toMatchObject({ code: "invalid-input" });
  expect(await get("/blame?path=..")).toMatchObject({ code: "path-outside" });
  expect(await get(`/turns/${CLAUDE.sessionId}/2`)).toMatchObject({ code: "unknown-target" });
});

test("usage agrees with the command as requests come, repeat and go", async () => {
  const demo = new Demo(scratchDir());
  const { get } = await serve(demo.root);
  const fork = { ...CLAUDE, sessionId: "second" };
  const changes = [
    () => demo.logUsage(CLAUDE, Array(3).fill(Date.now())),
    () => [CLAUDE, fork].map((agent) => demo.logUsage(agent, Array(5).fill(Date.now()))),
    () => rmSync(streamOf(demo.workspace.layout.log, demo.workspace.identity.worktree_id, "second").path),
  ];
  const counts = [];
  for (const change of changes) {
    change();
    const { totals } = await get("/usage");
    expect(totals).toEqual(JSON.parse(cli("turnal", demo.root, ["usage", "--json"])).totals);
    counts.push(totals.requests);
  }
  expect(counts).toEqual([3, 10, 5]);
});
