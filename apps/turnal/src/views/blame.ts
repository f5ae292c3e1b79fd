import type { Blame, BlamedLine, JudgedIntent, Origin, Session } from "@turnal/history";
import { oneLine, shortId, terminalWidth, when } from "../terminal/format.js";
import { dim, type Line, type Segment, styled } from "../terminal/output.js";
import { sessionColour } from "./log-graph.js";

/** The prompt is repeated for every line, so a pasted log must not be. */
const MAX_JSON_PROMPT = 2000;

const CONFIDENCE: Record<JudgedIntent["status"], string> = {
  captured: "high confidence",
  late: "low confidence: not stated before the change",
  out_of_scope: "low confidence: outside its stated scope",
  late_out_of_scope: "low confidence: stated late, and outside its scope",
  redacted: "low confidence: redacted",
};

const REASONS: Record<NonNullable<Origin["reason"]>, string> = {
  git: "brought in by a Git command that an agent ran",
  "git-and-more": "one command both ran Git and could edit",
  unfinished: "it changed during an action with no recorded end",
  "no-tools": "it changed during this turn, which reported no tools",
  actions: "several agents of this turn were writing at once",
  intents: "no one stated intent can be tied to it",
};

function explanation({ kind, reason, commit }: Origin): string {
  if (reason) return REASONS[reason];
  if (kind === "baseline") return "there when the file was first recorded";
  if (kind === "rollback") return "brought in by a rollback or a merge";
  if (kind === "concurrent") return "these turns were writing at the same time";
  return kind === "outside" && !commit ? "since the last snapshot" : "";
}

function labelOf({ kind, turns: [turn] }: Origin): Segment {
  if (kind === "turn" && turn) return styled(sessionColour(turn.session), turn.label);
  return styled(
    kind === "ambiguous" || kind === "concurrent" ? "yellow" : "dim",
    kind === "outside" ? "outside any turn" : kind,
  );
}

/** The agent's reason first, and then what the person asked for. */
function story(origin: Origin, verbose: boolean): Line[] {
  const { kind, intent, turns, actors, commit } = origin;
  const brief = (text: string | undefined, taken: number): string =>
    oneLine(text, verbose ? 2000 : Math.max(40, terminalWidth() - taken));
  const field = (name: string, ...text: Segment[]): Line => [dim(`  ${`${name}:`.padEnd(10)}`), ...text];
  const facts = [when(origin.time), explanation(origin)].filter(Boolean);
  const lines: Line[] = [[labelOf(origin), dim(`  ${facts.join("  ")}`)]];
  if (intent) {
    const confidence = CONFIDENCE[intent.status];
    lines.push(
      field(
        "intent",
        brief(intent.problem, confidence.length + 16),
        styled(intent.confidence === "high" ? "green" : "yellow", `  [${confidence}]`),
      ),
    );
  } else if (kind === "turn") lines.push(field("intent", dim("none was recorded")));
  for (const turn of turns) {
    const request = brief(turn.prompt, 30) || "(no prompt)";
    lines.push(kind === "turn" ? field("request", request) : field("turn", `${turn.label}  ${request}`));
  }
  if (!verbose) return lines;
  const actions = actors.map(({ tool = "the whole turn", agentId, agentType }) =>
    agentId ? `${tool} by subagent ${agentType ?? ""} ${agentId}` : tool,
  );
  const agent = [turns[0]?.adapter, turns[0]?.model].filter(Boolean);
  const details = {
    scope: intent?.scope,
    evidence: intent?.evidence,
    action: actions,
    agent,
    snapshot: commit ? [shortId(commit)] : [],
  };
  return [
    ...lines,
    ...Object.entries(details).flatMap(([name, values]) => (values?.length ? [field(name, values.join(", "))] : [])),
  ];
}

/** Neighbouring lines with the same story stand under one heading. A story is told once, and then only named. */
export function blameLines(lines: BlamedLine[], verbose: boolean): Line[] {
  const width = String(lines.at(-1)?.line ?? 0).length;
  const stories = new Map<Origin, { key: string; lines: Line[] }>();
  const told = new Set<string>();
  let current: string | undefined;
  return lines.flatMap(({ line, text, origin }, at): Line[] => {
    if (!stories.has(origin)) {
      const own = story(origin, verbose);
      stories.set(origin, { key: JSON.stringify(own), lines: own });
    }
    const { key, lines: full } = stories.get(origin) as { key: string; lines: Line[] };
    const heading =
      key === current
        ? []
        : [...(at > 0 ? [""] : []), ...(told.has(key) ? full.slice(0, origin.intent ? 2 : 1) : full)];
    told.add(key);
    current = key;
    return [...heading, [dim(`  ${String(line).padStart(width)} │ `), text]];
  });
}

export function blameJson(
  { path, latest }: Blame,
  lines: BlamedLine[],
  facts: { completeTurns: number; warnings: string[]; latestRef: string | undefined },
): object {
  const origins = new Map(
    [...new Set(lines.map(({ origin }) => origin))].map((origin) => [origin, originJson(origin)]),
  );
  const sessions = new Set<Session>([...origins.keys()].flatMap(({ turns }) => turns.map(({ session }) => session)));
  return {
    path,
    latest_ref: facts.latestRef,
    latest_commit: latest?.commit,
    latest_time: latest?.time,
    sessions: [...sessions].map(({ id, label, adapter, firstActivityAt }) => ({
      id,
      label,
      adapter,
      started_at: firstActivityAt,
    })),
    entries: lines.map(({ line, text, origin }) => ({ line, text, origin: origins.get(origin) })),
    warnings: facts.warnings.length > 0 ? facts.warnings : undefined,
    complete_turns: facts.completeTurns,
  };
}

function originJson({ kind, reason, turns, actors, intent, commit, time }: Origin): object {
  const turn = turns.length === 1 ? turns[0] : undefined;
  const actor = actors.length === 1 ? actors[0] : undefined;
  return {
    kind,
    reason,
    session_id: turn?.sessionId,
    turn_id: turn?.number,
    label: turn?.label,
    checkpoint_ref: turn?.pre?.ref,
    commit,
    time,
    adapter: turn?.adapter,
    prompt: turn?.prompt?.slice(0, MAX_JSON_PROMPT),
    tool_names: turn?.toolNames,
    action_tool: actor?.tool,
    action_agent_id: actor?.agentId,
    action_agent_type: actor?.agentType,
    intent,
    candidates:
      turns.length > 1
        ? turns.map(({ sessionId, number, label }) => ({ session_id: sessionId, turn_id: number, label }))
        : undefined,
  };
}
