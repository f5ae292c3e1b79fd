import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchDir, waitFor } from "@tooling/testing";
import { asProtocolAdapter } from "@turnal/adapters-sdk";
import { checkConformance, executableExchange, inProcessExchange } from "@turnal/adapters-sdk/host";
import { listStreams, readEventsOfType } from "@turnal/event-log";
import { execa } from "execa";
import { expect, test } from "vitest";
import { ADAPTERS } from "../src/adapters.js";
import { fixture } from "./agents.js";
import { isAlive, newProject, turnalIn } from "./project.js";

const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

function withAdapters(scripts) {
  const bin = scratchDir();
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(join(bin, `turnal-adapter-${name}`), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const project = newProject(undefined, { init: ["--agent", "none"] });
  const env = { PATH: `${bin}${delimiter}${process.env.PATH}` };
  const adapter = (args, payload) =>
    turnalIn(project.root, ["adapter", ...args], { env, input: JSON.stringify(payload) });
  return { project, adapter, bin };
}

test.each(ADAPTERS)("the built-in adapter $name passes the conformance suite", async (adapter) => {
  const exchange = inProcessExchange(asProtocolAdapter(adapter, "1"));
  const samples = fixture(adapter.agent, "full.hooks").filter(({ hook }) => !/^(init|dispose)$/.test(hook));
  expect(await checkConformance(adapter.name, exchange, samples)).toEqual([]);
});

test("the documented adapter builds against the packed SDK, conforms, and records turns", async () => {
  const [, source] = readFileSync(inRepository("docs/adapters.md"), "utf8").match(/^```ts\n(.*?)^```/ms);
  const folder = scratchDir({ "package.json": '{"type":"module"}', "adapter.ts": source });
  const [sdk, installed] = [inRepository("packages/adapters-sdk"), join(folder, "node_modules/@turnal/adapters-sdk")];
  await execa("npm", ["pack", "--ignore-scripts", "--offline", "--pack-destination", folder], { cwd: sdk });
  mkdirSync(installed, { recursive: true });
  execFileSync(
    "tar",
    ["-xzf", readdirSync(folder).find((name) => name.endsWith(".tgz")), "-C", installed, "--strip-components=1"],
    { cwd: folder },
  );
  symlinkSync(join(sdk, "node_modules/zod"), join(folder, "node_modules/zod"));
  symlinkSync(inRepository("node_modules/@types"), join(folder, "node_modules/@types"));
  await execa(
    inRepository("node_modules/.bin/tsc"),
    ["adapter.ts", "--strict", "--module", "nodenext", "--types", "node", "--skipLibCheck"],
    { cwd: folder },
  );

  const { project, adapter, bin } = withAdapters({ acme: `exec "${process.execPath}" "${folder}/adapter.js"` });
  const base = { conversation: "Chat-1", folder: project.root };
  const samples = [{ hook: "ask", payload: { ...base, text: "continue" } }];
  expect(await checkConformance("acme", executableExchange(join(bin, "turnal-adapter-acme")), samples)).toEqual([]);
  expect(adapter(["doctor"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/ok +acme +Acme Agent 1\.0\.0/),
  });

  const capture = (hook, fields) =>
    expect(adapter(["capture", "acme", hook], { ...base, ...fields }).stdout).toBe("{}\n");
  // The second is a repeated delivery, and the third a repeated request.
  capture("ask", { text: "continue" });
  capture("ask", { text: "continue" });
  capture("before-tool", { tool: "edit", call: "1" });
  project.write({ "new.txt": "new\n" });
  capture("after-tool", { tool: "edit", call: "1" });
  capture("answer", { text: "Done." });
  capture("ask", { text: "continue" });
  const turns = [{ assistant: "Done.", tool_names: ["edit"], status: "complete" }, { status: "active" }];
  expect(project.json("sessions").sessions).toMatchObject([{ session_id: "chat-1", adapter: "acme", turns }]);
  expect(project.changes("1")).toEqual(["A new.txt"]);
});

test("an adapter that hangs, crashes or prints rubbish costs one gap each", async () => {
  const line = (event) =>
    `echo '${JSON.stringify({ protocol: "turnal-adapter", version: 1, id: "capture", type: "event", event })}'`;
  const good = line({ type: "prompt.user", session_id: "s", cwd: "/", text: "Go" });
  const faults = {
    hangs: ['sleep 60 & echo $! > "$0.pid"; wait', "did not finish within 5 s"],
    crashes: [`${good}; exit 3`, "exited with 3"],
    rubbish: [`${good}; echo hello`, "line 2 of its answer is not JSON"],
    floods: ["yes | head -n 200", "more than 128 lines"],
    invalid: [line({ type: "prompt.user", session_id: "s", cwd: "here" }), "event.cwd must be absolute"],
  };
  const { project, adapter, bin } = withAdapters(
    Object.fromEntries(Object.entries(faults).map(([name, [script]]) => [name, script])),
  );
  for (const name of Object.keys(faults))
    expect(adapter(["capture", name, "x"], {})).toMatchObject({ status: 0, stdout: "{}\n", stderr: "" });
  await waitFor(() => !isAlive(Number(readFileSync(join(bin, "turnal-adapter-hangs.pid"), "utf8"))));

  const gaps = [...readEventsOfType(listStreams(project.layout.log)[0], ["gap"])];
  expect(gaps.map(({ adapter, payload }) => [adapter, payload.message])).toEqual(
    Object.entries(faults).map(([name, [, words]]) => [name, expect.stringContaining(words)]),
  );
  expect(project.fails("status")).toContain("5 hook failures (adapter-failed)");
  expect(project.json("sessions").sessions).toEqual([]);
  expect(adapter(["doctor", "crashes", "absent"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/exited with 3\n.*there is no turnal-adapter-absent/),
  });
});

test("an executable inside the project is never taken for an adapter", () => {
  const project = newProject(undefined, { init: ["--agent", "none"] });
  writeFileSync(project.path("turnal-adapter-planted"), "#!/bin/sh\n", { mode: 0o755 });
  const { stdout } = turnalIn(project.root, ["adapter", "list"], { env: { PATH: project.root } });
  expect([stdout.includes("claude-code"), stdout.includes("planted")]).toEqual([true, false]);
});
