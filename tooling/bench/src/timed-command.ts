import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TURNAL_CLI } from "@tooling/scripted-agent";
import { run } from "./measure.js";

const NOTE_PEAK =
  'process.on("exit", () => require("fs").writeFileSync(__filename + ".peak", String(process.resourceUsage().maxRSS)));';

/** Runs `turnal`. The memory is the peak of its Node process, without the Git that it starts. */
export function timedCommand(cwd: string, ...args: string[]): { output: string; seconds: number; megabytes: number } {
  const preload = join(process.env.HOME as string, "note-peak.cjs");
  writeFileSync(preload, NOTE_PEAK);
  const begin = performance.now();
  const output = run(cwd, process.execPath, ["-r", preload, TURNAL_CLI, ...args]);
  const seconds = (performance.now() - begin) / 1000;
  return { output, seconds, megabytes: (Number(readFileSync(`${preload}.peak`, "utf8")) * 1024) / 1e6 };
}
