import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { waitFor } from "@tooling/testing";
import { execa } from "execa";
import type { Agent } from "./agent.js";
import type { Scenario } from "./scenarios.js";
import type { ScriptedModel } from "./scripted-model.js";

export interface Run {
  agent: Agent;
  scenario: Scenario;
  model: ScriptedModel;
  /** Holds the home folder, the project and the logs. */
  folder: string;
  project: string;
  env: NodeJS.ProcessEnv;
}

const TURN_TIMEOUT_MS = 180_000;
/** An interface gives no sign that it has dealt with a key or finished a turn. */
const KEY_PAUSE_MS = 800;
const QUIET_MS = 4000;

export async function runHeadless({ agent, scenario, folder, project, env }: Run): Promise<void> {
  const firstSession = async (): Promise<string> =>
    JSON.parse((await execa("turnal", ["sessions", "--json"], { cwd: project, env })).stdout).sessions[0].session_id;
  const cwd = join(project, scenario.subfolder ?? "");
  for (const [index, { prompt }] of scenario.turns.entries()) {
    const fork = scenario.forks && index > 0 ? agent.forkArguments?.(prompt, await firstSession()) : undefined;
    const [program = "", ...args] = [
      ...(scenario.wrapped ? ["turnal", "run", "--"] : []),
      agent.name,
      ...(fork ?? agent.arguments(prompt, index > 0)),
    ];
    const options = {
      cwd,
      env: { ...env, PWD: cwd },
      stdin: "ignore",
      all: true,
      reject: false,
      timeout: TURN_TIMEOUT_MS,
    } as const;
    const { all, exitCode } = await execa(program, args, options);
    writeFileSync(join(folder, `turn-${index + 1}.log`), all);
    const mayFail = Object.values(scenario.scripts).some((steps) => steps.some(({ status }) => status));
    if (exitCode !== 0 && !mayFail) throw new Error(`${agent.name} ended with ${exitCode} in turn ${index + 1}`);
  }
}

export async function runInteractive({ agent, scenario, model, folder, project, env }: Run): Promise<void> {
  const tmux = async (...args: string[]): Promise<string> =>
    (await execa("tmux", ["-S", join(folder, "tmux"), ...args], { cwd: project, env })).stdout;
  const screen = async (): Promise<string> => {
    const text = await tmux("capture-pane", "-p", "-J", "-S", "-200");
    writeFileSync(join(folder, "screen.txt"), text);
    return text;
  };
  const type = async (text: string): Promise<void> => {
    await tmux("send-keys", "-l", text);
    await sleep(KEY_PAUSE_MS);
    await tmux("send-keys", "Enter");
  };
  const until = (probe: () => unknown): Promise<unknown> =>
    waitFor(() => sleep(200).then(screen).then(probe), TURN_TIMEOUT_MS);

  const exited = join(folder, "exited");
  await tmux(
    "new-session",
    "-d",
    "-x",
    "150",
    "-y",
    "60",
    "sh",
    "-c",
    '"$@"; touch "$0"; sleep 600',
    exited,
    agent.name,
    ...agent.arguments(undefined, false),
  );
  await until(async () => agent.ready.test(await screen()));
  await sleep(QUIET_MS);
  for (const { prompt } of scenario.turns) {
    const script = prompt.match(/\[script:(.*)\]/)?.[1] ?? "";
    const interruptAt = scenario.scripts[script]?.find((step) => step.interruptAt)?.interruptAt;
    await type(prompt);
    if (interruptAt) {
      await until(() => existsSync(join(project, interruptAt)));
      await sleep(KEY_PAUSE_MS);
      for (const key of agent.interruptKeys) await tmux("send-keys", key).then(() => sleep(300));
    } else
      await until(() =>
        model.exchanges.some((exchange) => exchange.script === script && exchange.answer.calls.length === 0),
      );
    await sleep(QUIET_MS);
  }
  await type(agent.quit);
  await until(() => existsSync(exited));
}
