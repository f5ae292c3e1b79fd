import { type Manifest, pathText } from "@turnal/checkpoint-store";
import type { History } from "@turnal/history";
import { residentPid } from "@turnal/recorder";
import { requireNoPendingMerge, storeUsage } from "@turnal/store-maintenance";
import { loadConfig, type Workspace } from "@turnal/workspace";
import { command, JSON_FLAG } from "../command.js";
import {
  captureProblems,
  damageProblems,
  hookProblems,
  journalProblems,
  latestManifest,
  partialProblems,
  problemsFrom,
} from "../health.js";
import { openHistory } from "../open-history.js";
import { checkHooks, installedAdapters } from "../setup/agent-hooks.js";
import { wantedHookCommand } from "../setup/hook-command.js";
import type { CaptureReport } from "../setup/trust-probe.js";
import { sharingSummary } from "../sharing/status-line.js";
import { byteSize, count, showPath, some, table, when } from "../terminal/format.js";
import { dim, type Line, report, styled } from "../terminal/output.js";
import { describeSkipped, skippedJson } from "../views/skipped.js";

export const status = command({
  flags: {
    "probe-agent-capture": {
      type: "boolean",
      describe: "Ask Codex whether it trusts the hooks, and say where agents skip them",
    },
    ...JSON_FLAG,
  },
  examples: [["turnal status", "Exit with 1 if anything needs attention"]],
  async run(args) {
    const history = await openHistory({ quiet: true });
    const { workspace } = history;
    const { root, layout, identity } = workspace;
    const { config, problem: configProblem } = loadConfig(workspace);
    const hooks = checkHooks(workspace, wantedHookCommand(config));
    const capture = args["probe-agent-capture"] ? await probeAll(workspace) : undefined;
    let manifest: Manifest | undefined;
    const checks = [
      () => journalProblems(workspace),
      () => requireNoPendingMerge(workspace) ?? [],
      () => (configProblem ? [configProblem] : []),
      () => hookProblems(hooks),
      () => capture?.flatMap((agent) => agent.problems) ?? [],
      () => captureProblems(workspace),
      () => damageProblems(history),
      async () => {
        manifest = await latestManifest(history);
        return partialProblems(manifest);
      },
    ];
    const problems = (await Promise.all(checks.map(problemsFrom))).flat();

    const facts = historyFacts(history);
    const { total: bytes, ...parts } = storeUsage(workspace);
    const shares = Object.entries(parts).flatMap(([name, size]) =>
      size > bytes / 100 ? `${name} ${byteSize(size)}` : [],
    );
    const pid = residentPid(layout);
    const repositories = [...(manifest?.repositories ?? [])];
    const agents = installedAdapters(workspace).map(({ displayName }) => displayName);
    const stopped = config.recorder.resident ? "not running; the next hook starts it" : "turned off";
    const sharing = await sharingSummary(history);
    const rows = [
      ["Workspace", root],
      ["History", `${count(facts.turns, "turn")} in ${count(facts.sessions, "session")}`],
      ["Store", `${workspace.kind === "primary" ? "" : `${layout.store}, `}${byteSize(bytes)}: ${shares.join(", ")}`],
      ...(facts.latest_turn ? [["Latest", `${facts.latest_turn} at ${when(facts.last_activity)}`]] : []),
      ...(facts.open_turns.length > 0 ? [["Open", some(facts.open_turns)]] : []),
      ...(facts.gaps > 0 ? [["Gaps", `${count(facts.gaps, "snapshot")} missing, marked [gap] in the log`]] : []),
      ["Hooks", agents.join(", ") || "none installed"],
      ...(capture ?? []).flatMap(({ notes }) => notes.map((note) => ["Capture", note])),
      ["Recorder", pid ? `running as process ${pid}` : stopped],
      ...(sharing ? [["Sharing", sharing]] : []),
      ...(manifest ? describeSkipped(manifest) : []).map((text) => ["Left out", text]),
      ...(repositories.length > 0
        ? [["Nested", `${some(repositories.map(showPath))} (working files are captured, Git state is not)`]]
        : []),
    ];
    const verdict: Line[] = problems.flatMap(({ message, hint }) => [
      [styled("red", "problem: "), message],
      ...(hint?.split("\n") ?? []).map((line) => dim(`  ${line}`)),
    ]);
    const json = {
      ok: problems.length === 0,
      root,
      store: layout.store,
      worktree_id: identity.worktree_id,
      store_bytes: bytes,
      store_parts: parts,
      ...facts,
      agents: identity.agents,
      capture,
      recorder_pid: pid ?? null,
      skipped: manifest ? skippedJson(manifest) : [],
      nested_repositories: repositories.map(pathText),
      sharing,
      problems,
    };
    const summary = table(rows.map(([name = "", text = ""]) => [dim(name), text]));
    report(args, json, [...summary, "", ...(json.ok ? [styled("green", "No problems.")] : verdict)]);
    return json.ok ? 0 : 1;
  },
});

async function probeAll(workspace: Workspace): Promise<CaptureReport[]> {
  const { probeCapture } = await import("../setup/trust-probe.js");
  return Promise.all(installedAdapters(workspace).map((adapter) => probeCapture(adapter, workspace.root)));
}

interface HistoryFacts {
  sessions: number;
  turns: number;
  gaps: number;
  latest_turn: string | undefined;
  last_activity: string | undefined;
  open_turns: string[];
}

function historyFacts(history: History): HistoryFacts {
  const total = (field: "turnCount" | "gapCount"): number =>
    history.sessions.reduce((sum, session) => sum + session[field], 0);
  const latest = history.latestTurn();
  return {
    sessions: history.sessions.length,
    turns: total("turnCount"),
    gaps: total("gapCount"),
    latest_turn: latest?.label,
    last_activity: latest?.lastActivityAt,
    open_turns: history.openTurns().map(({ label }) => label),
  };
}
