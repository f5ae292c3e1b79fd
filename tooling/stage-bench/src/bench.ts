// Turritopsis's speed and search quality. Arguments choose other store sizes: `tsx bench.ts 2000 20000`.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { type Answer, askQuestions, shareWithin } from "./retrieval.js";
import { measure } from "./timings.js";

const TARGET_SIZE = 2000;
const TARGET_RATIOS: Record<string, number> = { "MCP get": 0.15, "MCP search": 0.5, "MCP update": 1.8 };
const TARGET_MEMORY_MB = 200;
const TARGET_SHARES = { first: 0.8, topThree: 0.92 };

const verdict = (met: boolean): string => (met ? "met" : "MISSED");
const printRow = (name: string, ...cells: string[]): void =>
  console.log(`  ${name.padEnd(40)}${cells.map((cell) => cell.padStart(12)).join(" ")}`);

async function printSpeed(size: number): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "stage-bench-"));
  console.log(`\nTurritopsis at ${size} Stages`);
  try {
    const { bytes, timings } = await measure(folder, size);
    const { parse = Number.NaN, memory = Number.NaN, ...rows } = timings;
    printRow("", "median ms", "/ parse", "target");
    printRow(`read and parse stages.json (${(bytes / 1e6).toFixed(1)} MB)`, parse.toFixed(2), "1.00");
    for (const [name, time] of Object.entries(rows)) {
      const target = size === TARGET_SIZE ? TARGET_RATIOS[name] : undefined;
      const judged = target ? [`<= ${target}`, verdict(time / parse <= target)] : [];
      printRow(name, time.toFixed(2), (time / parse).toFixed(2), ...judged);
    }
    const judged = size === TARGET_SIZE ? [`<= ${TARGET_MEMORY_MB}`, verdict(memory <= TARGET_MEMORY_MB)] : [];
    if (!Number.isNaN(memory)) printRow("MCP server's peak memory", `${memory.toFixed(0)} MB`, "", ...judged);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function printQuality(set: "tuning" | "held-out"): void {
  const answers = askQuestions(set);
  const cells = (some: Answer[]): string[] => [
    String(some.length),
    ...[1, 3].map((places) => `${(100 * shareWithin(some, places)).toFixed(1)}%`),
  ];
  console.log(`\nStage search on the ${set} set (model-labelled)`);
  printRow("", "questions", "first", "top three");
  for (const key of ["knowledgeBase", "kind"] as const) {
    for (const value of new Set(answers.map((answer) => answer[key]))) {
      printRow(key === "kind" ? `kind: ${value}` : value, ...cells(answers.filter((answer) => answer[key] === value)));
    }
  }
  const { first, topThree } = TARGET_SHARES;
  const met = shareWithin(answers, 1) >= first && shareWithin(answers, 3) >= topThree;
  printRow(`all (targets ${first * 100}% and ${topThree * 100}%)`, ...cells(answers), verdict(met));
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
const sizes = process.argv.slice(2).map(Number).filter(Number.isInteger);
for (const size of sizes.length > 0 ? sizes : [50, TARGET_SIZE]) await printSpeed(size);
printQuality("tuning");
printQuality("held-out");
