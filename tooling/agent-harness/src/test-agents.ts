import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { execa } from "execa";
import type { Agent } from "./agent.js";
import { AGENTS } from "./agents.js";
import { scenariosFor } from "./scenarios.js";

const HELP = `npm run test:agents -- [--agent NAME]... [--scenario NAME]... [--node PATH] [--clis FOLDER] [--keep]

Installs pinned versions of the real agent CLIs, and runs them with Turnal against a scripted model, with no network
but loopback. It needs Linux, unshare, ip, git and tmux.

  --node   A Node 22 or newer for the agents. Turnal runs on the Node that built it.
  --clis   Where the CLIs are installed, and found again.
  --keep   Keep the folders of the runs that pass too.`;

const { values: options } = parseArgs({
  options: {
    agent: { type: "string", multiple: true },
    scenario: { type: "string", multiple: true },
    node: { type: "string", default: process.execPath },
    clis: { type: "string", default: join(userInfo().homedir, ".cache", "turnal-agent-clis") },
    keep: { type: "boolean" },
    help: { type: "boolean" },
  },
});

function stop(message: string, exitCode = 1): never {
  console.log(message);
  process.exit(exitCode);
}

function folderOf(tool: string): string {
  const folders = [...(process.env.PATH ?? "").split(":"), "/usr/sbin", "/sbin"];
  return (
    folders.find((folder) => existsSync(join(folder, tool))) ??
    stop(`${tool} is not on PATH. Install it, and run this again.`)
  );
}

/** Gives the folder with the agent's executable. */
async function install({ npmPackage }: Agent): Promise<string> {
  const prefix = resolve(options.clis, npmPackage.replace("/", "+"));
  if (!existsSync(join(prefix, "package-lock.json"))) {
    console.log(`Installing ${npmPackage}`);
    const env = { PATH: `${dirname(agentNode)}:${process.env.PATH}` };
    await execa("npm", ["install", "--prefix", prefix, "--save-exact", "--no-audit", "--no-fund", npmPackage], { env });
  }
  return join(prefix, "node_modules", ".bin");
}

/** Gives what went wrong, if anything did. */
async function runIsolated(agent: Agent, scenario: string, agentFolder: string): Promise<string | undefined> {
  const folder = mkdtempSync(join(tmpdir(), `agent-${agent.name}-`));
  for (const name of ["home", "tmp", "bin"]) mkdirSync(join(folder, name));
  // A compiled addon fits one Node only.
  writeFileSync(join(folder, "bin", "turnal"), `#!/bin/sh\nexec "${process.execPath}" "${TURNAL_CLI}" "$@"\n`, {
    mode: 0o755,
  });
  const env = {
    PATH: [
      ...new Set([
        join(folder, "bin"),
        agentFolder,
        dirname(agentNode),
        ...["sh", "git", "unshare", "ip", "tmux"].map(folderOf),
      ]),
    ].join(":"),
    HOME: join(folder, "home"),
    TMPDIR: join(folder, "tmp"),
    SHELL: join(folderOf("bash"), "bash"),
    LANG: "C.UTF-8",
    TERM: "xterm-256color",
    DO_NOT_TRACK: "1",
    TURNAL_NO_UPDATE_CHECK: "1",
  };
  const namespaces = [
    ...(userInfo().uid === 0 ? [] : ["--map-root-user"]),
    "--net",
    "--pid",
    "--fork",
    "--kill-child",
    "--mount-proc",
  ];
  const script = [
    process.execPath,
    ...process.execArgv,
    fileURLToPath(new URL("isolated-run.ts", import.meta.url)),
    agent.name,
    scenario,
    folder,
  ];
  const command = [...namespaces, "sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh", ...script];
  const { failed, all } = await execa("unshare", command, {
    env,
    extendEnv: false,
    stdin: "ignore",
    all: true,
    reject: false,
  });
  if (!failed && !options.keep) rmSync(folder, { recursive: true, force: true });
  return failed ? `${all}\nIts files are in ${folder}` : undefined;
}

if (options.help) stop(HELP, 0);
const agentNode = resolve(options.node);
const { stdout: version } = await execa(agentNode, ["-p", "process.versions.node"]);
if (Number.parseInt(version, 10) < 22)
  stop(`The agents need Node 22 or newer, and ${agentNode} is ${version}. Name one with --node.`);

let [runs, failures] = [0, 0];
for (const agent of AGENTS.filter(({ name }) => options.agent?.includes(name) ?? true)) {
  const agentFolder = await install(agent);
  for (const scenario of Object.keys(scenariosFor(agent)).filter((name) => options.scenario?.includes(name) ?? true)) {
    const startedAt = Date.now();
    const problem = await runIsolated(agent, scenario, agentFolder);
    console.log(
      `${problem ? "FAIL" : "pass"}  ${agent.npmPackage}  ${scenario}  ${Math.round((Date.now() - startedAt) / 1000)} s`,
    );
    if (problem) console.log(problem.replace(/^/gm, "      "));
    [runs, failures] = [runs + 1, failures + Number(problem !== undefined)];
  }
}
if (runs === 0) stop("No agent and scenario have those names. See --help.");
stop(`${runs - failures} of ${runs} passed.`, failures > 0 ? 1 : 0);
