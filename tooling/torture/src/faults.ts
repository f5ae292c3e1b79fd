import { chmodSync, existsSync, rmSync, statfsSync, statSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Random } from "./random.js";
import type { World } from "./world.js";

export type FaultKind = "kill one" | "kill all" | "full disk" | "unreadable";

/** Ends the fault, and gives whether it struck. */
type Lift = () => boolean;

const WATCHED = ["src", "src/a", ".turnal/tmp", ".turnal/log", ".turnal/git", ".turnal/git/objects", ".turritopsis"];

export function inject(world: World, kind: FaultKind, random: Random, usualRoundMs: number): Lift {
  const { processes } = world;
  if (kind === "unreadable") return hidePath(world, random);
  const ballast = join(world.folder, "ballast");
  const strike = (): boolean => {
    if (kind === "full disk") return fill(world, ballast, random);
    const pids = processes.list();
    return pids.length > 0 && processes.kill(kind === "kill all" ? pids : [random.pick(pids)]);
  };
  const lift = atSomeMoment(world, random, usualRoundMs, strike);
  return () => {
    rmSync(ballast, { force: true });
    return lift();
  };
}

/** Most of a command's time is its start, so half of the faults wait for some writes instead of for the clock. */
function atSomeMoment(world: World, random: Random, usualRoundMs: number, strike: () => boolean): Lift {
  let struck = false;
  const fire = (): void => {
    if (struck) return;
    struck = strike();
    world.trace.push(`${world.fault} ${struck ? "strikes" : "misses"}`);
  };
  let writesLeft = random.oneIn(2) ? 1 + random.below(20) : Number.POSITIVE_INFINITY;
  const delay = (random.below(1000) / 1000) * usualRoundMs * 0.7;
  const timer = Number.isFinite(writesLeft) ? undefined : setTimeout(fire, delay);
  const watchers = [world.main, world.linked]
    .flatMap(({ root }) => WATCHED.map((folder) => join(root, folder)))
    .filter((folder) => existsSync(folder))
    .map((folder) => watch(folder, () => --writesLeft === 0 && fire()));
  return () => {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
    return struck;
  };
}

function fill(world: World, ballast: string, random: Random): boolean {
  const { bavail, bsize } = statfsSync(world.folder);
  try {
    writeFileSync(ballast, Buffer.alloc(Math.max(0, bavail - random.pick([0, 0, 1, 3, 8, 30])) * bsize));
  } catch {
    // Someone else took the last of it.
  }
  return true;
}

function hidePath(world: World, random: Random): Lift {
  const lifts = [world.main, world.linked].map((worktree) => {
    const hidden = random.pick(random.oneIn(2) ? ["src/a", "src/b", "src/a/deep"] : [...worktree.files.keys()].sort());
    const path = join(worktree.root, hidden);
    if (!existsSync(path)) return () => false;
    const { mode } = statSync(path);
    chmodSync(path, 0);
    worktree.hidden = hidden;
    world.trace.push(`${path} is unreadable`);
    return () => {
      if (existsSync(path)) chmodSync(path, mode);
      worktree.hidden = undefined;
      return true;
    };
  });
  return () => lifts.map((lift) => lift()).includes(true);
}
