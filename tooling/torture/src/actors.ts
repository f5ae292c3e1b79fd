// What agents and users do in a round. Each tells the model what the product acknowledged.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { ScriptedClaude } from "@tooling/scripted-agent";
import { type Checkpoint, isIgnored, isUnder, type Worktree } from "./model.js";
import type { Random } from "./random.js";
import { somePath, type World } from "./world.js";

const STAGE_WRITER = `
const { openStore } = await import(${JSON.stringify(import.meta.resolve("@turritopsis/stage-store"))});
for (const body of process.argv.slice(1)) {
  await openStore({ cwd: process.cwd() }).update({ stageId: "project.notes", mode: "append", body, actor: "torture" });
  console.log(body);
}`;

type Company = "alone" | "agent" | "restore";

async function agentTurn(world: World, worktree: Worktree, random: Random, company: Company): Promise<void> {
  const { model, processes } = world;
  const session = randomUUID();
  const agent = new ScriptedClaude(worktree.root, { sessionId: session, env: processes.env });
  const turn = { prompt_id: randomUUID() };
  const fire = async (event: string, fields: object): Promise<boolean> => {
    const { command, args, options } = agent.invocation(event);
    const payload = agent.payload(event, { ...turn, ...fields });
    const { ok, killed, stdout, stderr } = await processes.run(options.cwd, [command, ...args], payload, options.env);
    world.trace.push(`${worktree.root}: ${session} ${event}: ${killed ? "killed" : "returned"}`);
    model.require(killed || (ok && !stderr), `harm: the ${event} hook failed or complained: ${stderr}`);
    model.require(killed || !stdout || event === "UserPromptSubmit", `harm: the ${event} hook printed ${stdout}`);
    return ok;
  };

  const prompt = world.unique("Prompt");
  if (!(await fire("UserPromptSubmit", { prompt }))) return;
  if (worktree !== world.donor)
    model.prompts.set(prompt, { session, mayBeLost: world.fault === "full disk" || world.fault === "kill one" });
  for (let calls = 1 + random.below(2); calls > 0; calls--) {
    const call = { tool_name: "Bash", tool_input: { command: "make" }, tool_use_id: randomUUID() };
    if (!(await fire("PreToolUse", call))) return;
    // No program can rule out a write between its last look at a file and its rename, so those are new files.
    if (company === "restore") world.write(worktree, `src/${world.unique("new")}txt`, random);
    else edit(world, worktree, random);
    if (!(await fire("PostToolUse", { ...call, tool_response: { stdout: "made ".repeat(random.below(900)) } }))) return;
  }
  if (!(await fire("Stop", { last_assistant_message: "Done." })) || worktree === world.donor) return;
  if (company === "alone") model.turnEnds.set(prompt, { files: new Map(worktree.files), hidden: worktree.hidden });
  model.sessions.push(session);
}

function edit(world: World, worktree: Worktree, random: Random): void {
  for (let count = 1 + random.below(8); count > 0; count--) {
    if (random.oneIn(4)) world.remove(worktree, somePath(random));
    else world.write(worktree, somePath(random), random);
  }
}

async function save(world: World, worktree: Worktree): Promise<void> {
  const { ok, stdout } = await world.turnal(worktree, "save", "--json");
  const { files, hidden } = worktree;
  if (ok) worktree.saves.push({ commit: JSON.parse(stdout).commit_sha, files: new Map(files), hidden });
}

/** The files that a worktree must have after this round, where that can be known. */
export type Expected = Map<Worktree, Checkpoint["files"]>;

async function rollBack(world: World, worktree: Worktree, target: Checkpoint, expected?: Expected): Promise<void> {
  if (!(await world.turnal(worktree, "rollback", "--to", target.commit, "--yes")).ok) return;
  const stays = (path: string): boolean =>
    isIgnored(path) || isUnder(path, target.hidden) || isUnder(path, worktree.hidden);
  const kept = [...worktree.files].filter(([path]) => stays(path));
  expected?.set(worktree, new Map([...[...target.files].filter(([path]) => !stays(path)), ...kept]));
}

function workIn(world: World, worktree: Worktree, random: Random, expected: Expected): Promise<unknown> {
  const turn = (company: Company): Promise<void> => agentTurn(world, worktree, random.fork(), company);
  const kind = random.pick(["turn", "two turns", "save", "rollback", "rollback", "busy rollback", "revert"]);
  if (kind === "turn") return turn("alone");
  if (kind === "two turns") return Promise.all([turn("agent"), turn("agent")]);
  if (kind === "revert") return turn("agent").then(() => world.turnal(worktree, "revert"));
  // The user's own edits, which no hook has seen.
  edit(world, worktree, random);
  if (kind === "save" || worktree.saves.length === 0) return save(world, worktree);
  const target = random.pick(worktree.saves);
  if (kind === "rollback") return rollBack(world, worktree, target, expected);
  return Promise.all([rollBack(world, worktree, target), turn("restore")]);
}

async function maintain(world: World, random: Random): Promise<unknown> {
  const { model, main, donor, processes } = world;
  const kind = random.pick(["gc", "drop", "merge", "stages"]);
  if (kind === "gc") return world.turnal(main, "maintenance", "gc");
  if (kind === "merge") {
    await agentTurn(world, donor, random, "alone");
    return world.turnal(main, "merge", join(donor.root, ".turnal"), "--adopt-source-as-current-repo");
  }
  const session = kind === "drop" && model.sessions.shift();
  if (session) {
    for (const [text, prompt] of model.prompts) if (prompt.session === session) model.prompts.delete(text);
    const { ok } = await world.turnal(main, "session", "drop", session, "--yes", "--purge");
    return ok ? model.dropped.add(session) : model.dropping.push(session);
  }
  const writeStages = async (): Promise<void> => {
    const lines = Array.from({ length: 4 }, () => world.unique("Line"));
    const writer = [process.execPath, "--input-type=module", "-e", STAGE_WRITER, ...lines];
    const { ok, killed, stdout, stderr } = await processes.run(main.root, writer);
    model.require(ok || killed || world.fault !== "unreadable", `stuck: a Stage write failed: ${stderr}`);
    model.stageLines.push(...lines.filter((line) => stdout.includes(line)));
  };
  return Promise.all([writeStages(), writeStages()]);
}

export async function playRound(world: World, random: Random): Promise<Expected> {
  const expected: Expected = new Map();
  const worktrees = random.pick([[world.main], [world.linked], [world.main, world.linked]]);
  const work = worktrees.map((worktree) => workIn(world, worktree, random.fork(), expected));
  await Promise.all([...work, random.oneIn(3) ? undefined : maintain(world, random.fork())]);
  return expected;
}
