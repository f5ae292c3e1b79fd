#!/usr/bin/env node
const args = process.argv.slice(2);
const [first, second, third, fourth] = args;
const wantsHelp = args.includes("--help") || args.includes("-h");

// Hook calls never reach the argument parser: it is slow to load, and a usage error would block the agent.
if (first === "claude-hook" && !wantsHelp) {
  const { runHookProcess } = await import("./hook-process.js");
  await runHookProcess(["claude-code", second ?? "-", process.env.CLAUDE_PROJECT_DIR]);
} else if (first === "adapter" && second === "capture" && !wantsHelp) {
  const { runHookProcess } = await import("./hook-process.js");
  await runHookProcess([third, fourth, process.env.CLAUDE_PROJECT_DIR]);
} else {
  const { runCli } = await import("./cli.js");
  await runCli(args);
}

export {};
