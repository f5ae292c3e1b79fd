// The invariants. The store is read with stock Git and by the documented format, not with the product's code.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Expected } from "./actors.js";
import { type Checkpoint, differences, type Files, filesUnder, isIgnored, isUnder, readFiles } from "./model.js";
import type { Random } from "./random.js";
import type { World } from "./world.js";

interface LogEvent {
  type: string;
  session_id: string;
  payload: Record<string, string>;
}

const sha256 = (text: string): string => `sha256:${createHash("sha256").update(text).digest("hex")}`;
const storeGit = (world: World, ...args: string[]): Promise<string> =>
  world.git(world.main.root, "--git-dir=.turnal/git", ...args);

/** Does what the docs tell a user to do after a crash, which must work. Gives what had been cut off halfway. */
export async function recover(world: World, random: Random, expected: Expected): Promise<string[]> {
  const interrupted: string[] = [];
  for (const worktree of [world.main, world.linked]) {
    if (!existsSync(join(worktree.root, ".turnal/tmp/rollback-journal.json"))) continue;
    interrupted.push("restores");
    const direction = random.pick(["resume", "restore-safety"]);
    await world.mustWork(worktree, "recovery", direction, "--yes");
    if (direction === "restore-safety") expected.delete(worktree);
  }
  if (existsSync(join(world.main.root, ".turnal/log/merge-journal.json"))) {
    interrupted.push("merges");
    await world.mustWork(world.main, "merge", random.pick(["--recover", "--abort"]));
  }
  for (const session of world.model.dropping.splice(0)) {
    if (!readLogs(world).some((event) => event.session_id === session)) continue;
    await world.mustWork(world.main, "session", "drop", session, "--yes");
    world.model.dropped.add(session);
    interrupted.push("drops");
  }
  return interrupted;
}

export async function checkRound(world: World, expected: Expected): Promise<void> {
  const { model, main, linked } = world;
  const held = new Set((await storeGit(world, "rev-list", "--objects", "--no-object-names", "--all")).split("\n"));
  for (const worktree of [main, linked]) {
    const now = readFiles(worktree.root);
    for (const [path, blob] of worktree.files)
      model.require(now.get(path) === blob || held.has(blob), `lost work: ${worktree.root}/${path} (${blob})`);
    for (const [path, blob] of now) model.require(model.versions.has(blob), `torn file: ${worktree.root}/${path}`);
    const wrong = differences(expected.get(worktree) ?? now, now);
    model.require(wrong.length === 0, `wrong rollback: ${worktree.root}: ${wrong}`);
    for (const { commit } of worktree.saves) model.require(held.has(commit), `lost save: ${commit}`);
    worktree.files = now;
  }
  const touched = differences(world.projectGit, readFiles(main.root, ".git"));
  model.require(touched.length === 0, `project's Git written: ${touched}`);
  checkPrompts(world, readLogs(world), false);
  checkStages(world);
}

/** The slower checks, at the end of a project's life. */
export async function checkThoroughly(world: World): Promise<void> {
  const { model, main, linked, processes } = world;
  for (const worktree of [main, linked]) {
    await world.mustWork(worktree, "save");
    for (const save of worktree.saves) await checkCheckpoint(world, save);
  }
  await processes.endAll();
  const answer = (): Promise<string> => world.mustWork(main, "log", "--all-worktrees", "--json");
  const cached = await answer();
  rmSync(join(main.root, ".turnal/index"), { recursive: true, force: true });
  model.require(cached === (await answer()), "cache matters: `log` differs once the index is deleted");
  await world.mustWork(main, "maintenance", "check");
  await storeGit(world, "fsck", "--no-dangling");

  const events = readLogs(world);
  checkPrompts(world, events, true);
  for (const [text, end] of model.turnEnds) {
    const session = events.filter((event) => event.session_id === model.prompts.get(text)?.session);
    const last = session.findLast(({ type, payload }) => type === "checkpoint" && payload.phase === "post");
    const commit = last?.payload.commit_sha;
    if (commit && !session.some(({ type }) => type === "gap" || type === "checkpoint.correction"))
      await checkCheckpoint(world, { commit, ...end });
  }
  await world.mustWork(main, "merge", join(world.donor.root, ".turnal"), "--adopt-source-as-current-repo");
  await world.mustWork(main, "maintenance", "gc");
  await world.mustWork(main, "maintenance", "check");
  const merged = promptsIn(readLogs(world));
  for (const text of promptsIn(readLogs(world, world.donor)))
    model.require(merged.includes(text), `not merged: ${text}`);
  await checkRound(world, new Map());
}

async function checkCheckpoint(world: World, { commit, files, hidden }: Checkpoint): Promise<void> {
  const listing = await storeGit(world, "ls-tree", "-r", commit, "src");
  const stored: Files = new Map(
    [...listing.matchAll(/(\w+)\t(.*)/g)].map(([, blob, path]) => [path as string, blob as string]),
  );
  const wrong = differences(files, stored).filter((path) => !isIgnored(path) && !isUnder(path, hidden));
  world.model.require(wrong.length === 0, `wrong checkpoint: ${commit}: ${wrong}`);
}

function promptsIn(events: LogEvent[]): (string | undefined)[] {
  return events.filter(({ type }) => type === "prompt.user").map(({ payload }) => payload.text);
}

function readLogs({ main, model }: World, { root } = main): LogEvent[] {
  const logs = filesUnder(join(root, ".turnal/log")).filter((file) => file.endsWith(".jsonl"));
  return logs.flatMap((file) => {
    let previous = sha256("");
    const lines = readFileSync(file, "utf8").split("\n").slice(0, -1);
    return lines.map((line) => {
      const event = JSON.parse(line);
      const isWhole = event.hash === sha256(line.slice(0, line.lastIndexOf(',"hash":')));
      model.require(isWhole && event.prev_hash === previous, `broken chain: ${file} at ${event.seq}`);
      previous = event.hash;
      return event;
    });
  });
}

/** While recorders run, an event may be on its way from the inbox to the log, so only `atRest` can miss one. */
function checkPrompts({ model, processes }: World, events: LogEvent[], atRest: boolean): void {
  const logged = promptsIn(events);
  model.require(new Set(logged).size === logged.length, "doubled event: a prompt is logged twice");
  for (const session of model.dropped)
    model.require(!events.some((event) => event.session_id === session), `dropped session is back: ${session}`);
  if (!atRest) return;
  const state = filesUnder(join(processes.env.HOME as string, ".local/state/turnal/run"));
  const waiting = state.filter((file) => file.includes("/inbox/")).map((file) => readFileSync(file, "utf8"));
  const isShown =
    waiting.length > 0 ||
    state.some((file) => file.includes("/failures/")) ||
    events.some(({ type, payload }) => type === "gap" && payload.missing === "event");
  for (const [text, { session, mayBeLost }] of model.prompts) {
    const isKept = logged.includes(text) || waiting.some((payload) => payload.includes(text));
    model.require(isKept || (mayBeLost && isShown), `lost event: ${text} of ${session}`);
  }
}

function checkStages({ model, main }: World): void {
  const { body } = JSON.parse(readFileSync(join(main.root, ".turritopsis/stages.json"), "utf8")).currents[0].stages[0];
  for (const line of model.stageLines) model.require(body.split(line).length === 2, `lost Stage write: ${line}`);
}
