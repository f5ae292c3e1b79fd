async function main(args: string[]): Promise<void> {
  const [first, ...rest] = args;
  const wantsHelp = args.includes("--help") || args.includes("-h");
  const projectFolder = process.env.CLAUDE_PROJECT_DIR;
  // Hook calls never reach the argument parser: it is slow to load, and a usage error would block the agent.
  const hook = async (call: (string | undefined)[]): Promise<void> =>
    (await import("./hook-process.js")).runHookProcess(call);

  if (first === "--hook") return hook(rest);
  if (first === "claude-hook" && !wantsHelp) return hook(["claude-code", rest[0], projectFolder]);
  if (first === "codex-hook" && !wantsHelp) return hook(["codex", "-"]);
  if (first === "adapter" && rest[0] === "capture" && !wantsHelp) {
    // Another agent may have been started from Claude Code's shell, in another project.
    return hook([rest[1], rest[2], rest[1] === "claude-code" ? projectFolder : undefined]);
  }
  if (first === "--resident") return (await import("./resident-process.js")).runResidentProcess(rest);
  if (first === "--activate") return (await import("./upgrade/activate.js")).runActivation(rest);
  if (first === "--update-check") return (await import("./upgrade/notice.js")).checkForUpdate();
  await (await import("./cli.js")).runCli(args);
  if (!process.exitCode && process.stdout.isTTY && process.stderr.isTTY)
    (await import("./upgrade/notice.js")).noticeUpdate(args);
}

void main(process.argv.slice(2));
