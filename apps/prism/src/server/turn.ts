import type { DiffRange } from "@turnal/checkpoint-store";
import type { EventOf, LogEvent } from "@turnal/event-log";
import { type History, type RecordedTurn, withContent } from "@turnal/history";
import { AppError } from "@turnal/platform";
import { type Totals, totalsOf } from "./diffs.js";
import { brief } from "./sessions.js";
import { fromRoot, rangeOf, type TurnEntry, turnEntry } from "./timeline.js";

const MAX_TOOL_TEXT = 100_000;

export interface ToolStep {
  kind: "tool";
  seq: number;
  name: string;
  summary: string;
  subagent: string | undefined;
  state: "done" | "failed" | "no result";
  /** Set if files changed between its two snapshots. */
  changed?: DiffRange<string> & { totals: Totals };
}

export interface TextStep {
  kind: "prompt" | "intent" | "reply" | "subagent";
  seq: number;
  text: string;
  isCut?: boolean | undefined;
  scope?: string[] | undefined;
  evidence?: string[] | undefined;
}

export interface TurnView extends TurnEntry {
  steps: (ToolStep | TextStep)[];
  range: DiffRange<string> | undefined;
  branch: string | undefined;
  error: string | undefined;
  hasPrevious: boolean;
  hasNext: boolean;
}

export interface ToolContent {
  parts: { name: "Input" | "Output"; text: string; isJson: boolean; length: number }[];
}

export async function turnView(history: History, turn: RecordedTurn): Promise<TurnView> {
  const events = history.eventsOf(turn);
  const results = new Map<number | undefined, EventOf<"tool.result">>();
  const corrections = new Map<string, string>();
  for (const event of events) {
    if (event.type === "tool.result") results.set(event.payload.call_seq, event);
    if (event.type === "checkpoint.correction") corrections.set(event.payload.replaces, event.payload.commit_sha);
  }
  const actions: [ToolStep, DiffRange<string>][] = [];
  const toolStep = (event: EventOf<"tool.call" | "tool.result">): ToolStep => {
    const call = event.type === "tool.call" ? event.payload : undefined;
    const result = (event.type === "tool.result" ? event : results.get(event.seq))?.payload;
    const step: ToolStep = {
      kind: "tool",
      seq: event.seq,
      name: event.payload.tool_name,
      summary: brief(fromRoot(history, call?.summary)) ?? "",
      subagent: event.payload.agent_type ?? event.payload.agent_id,
      state: !result || result.outcome_unknown ? "no result" : result.is_error ? "failed" : "done",
    };
    const [from, to] = [call?.pre_snapshot, result?.post_snapshot].map(
      (at) => at && (corrections.get(at.commit) ?? at.commit),
    );
    if (from && to && from !== to) actions.push([step, { from, to }]);
    return step;
  };
  const steps = events.flatMap((event): TurnView["steps"] => {
    if (event.type === "tool.call") return event.payload.intent_command ? [] : [toolStep(event)];
    if (event.type === "tool.result") return event.payload.call_seq === undefined ? [toolStep(event)] : [];
    return textStep(event);
  });
  const changes = await history.changesOf(actions.map(([, range]) => range)).catch(() => []);
  actions.forEach(([step, range], at) => {
    const files = changes[at];
    if (files?.length) step.changed = { ...range, totals: totalsOf(files) };
  });
  return {
    ...turnEntry(history, turn),
    steps,
    range: rangeOf(turn),
    branch: turn.pre?.user_git?.branch,
    error: turn.error,
    hasPrevious: history.turn(turn.session, turn.number - 1) !== undefined,
    hasNext: history.turn(turn.session, turn.number + 1) !== undefined,
  };
}

function textStep({ type, seq, payload }: LogEvent): TextStep[] {
  if (type === "agent.intent")
    return [{ kind: "intent", seq, text: payload.problem, scope: payload.scope, evidence: payload.evidence }];
  if (type === "subagent.stop") return payload.text ? [{ kind: "subagent", seq, text: payload.text }] : [];
  if (type !== "assistant.message" && (type !== "prompt.user" || payload.synthetic)) return [];
  return [{ kind: type === "prompt.user" ? "prompt" : "reply", seq, text: payload.text, isCut: payload.truncated }];
}

export function toolContent(history: History, turn: RecordedTurn, seq: number): ToolContent {
  const own = history
    .eventsOf(turn)
    .filter((event) => event.seq === seq || (event.type === "tool.result" && event.payload.call_seq === seq));
  if (own.length === 0) throw new AppError("unknown-target", `${turn.label} has no event ${seq}.`);
  const parts = own.flatMap((stored): ToolContent["parts"] => {
    const { type, payload } = withContent(history.streamOf(turn.session), stored);
    const value = type === "tool.call" ? payload.input : type === "tool.result" ? payload.output : undefined;
    if (value === undefined || value === "") return [];
    const isJson = typeof value !== "string";
    const text = isJson ? JSON.stringify(value, null, 2) : value;
    return [
      {
        name: type === "tool.call" ? "Input" : "Output",
        text: text.slice(0, MAX_TOOL_TEXT),
        isJson,
        length: text.length,
      },
    ];
  });
  return { parts };
}
