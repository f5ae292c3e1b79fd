import { type EventOf, type EventPayloads, type LogEvent, MANUAL_ADAPTER, type Turn } from "@turnal/event-log";
import { timeAt } from "./model.js";

export type Mark = [position: string, commit: string];

/** A stretch of time in which an agent may have been writing. */
export interface Action {
  /** Of the call. Unset where a whole turn counts as one action. */
  seq?: number | undefined;
  tool?: string | undefined;
  /** The only file that the tool writes, as the agent named it. */
  file?: string | undefined;
  git?: "alone" | "and-more" | undefined;
  agentId?: string | undefined;
  agentType?: string | undefined;
  from: string;
  /** A snapshot was taken as it began. */
  hasStart?: boolean | undefined;
  to?: string | undefined;
  failed?: boolean | undefined;
  /** `exact`: snapshots stand at both ends. `inferred`: it began at some time after `from`. Otherwise it has no end. */
  basis: "exact" | "inferred" | "unfinished" | "no-tools";
}

export type StatedIntent = EventPayloads["agent.intent"] & { seq: number };

/** What the timeline needs of a turn's events. It is plain data, so that it can be cached as JSON. */
export interface Trace {
  start: string;
  end: string;
  marks: Mark[];
  actions: Action[];
  intents: StatedIntent[];
  commands: string[];
  /** The turn as one action, for an agent that reports no tools. */
  whole?: Action | undefined;
  hasGap?: boolean | undefined;
  /** The hook call that brought the latest tool call. */
  lastDelivery?: string | undefined;
}

const FILE_FIELDS = ["file_path", "filePath", "notebook_path"];
const FILE_TOOLS = /^(?:edit|write|multiedit|notebookedit|create|write_file|replace)$/i;
const BRINGS_IN_FILES =
  /^(?:git(?:\s+-[Cc]\s+\S+|\s+--[\w=-]+)*\s+(?:pull|merge|rebase|checkout|switch|restore|reset|stash|cherry-pick|revert|am|clone|submodule)|gh\s+pr\s+checkout)(?:\s|$)/;
const WRITES_NOTHING = /^(?:git\s+(?!apply|mv|rm)|(?:cd|ls|pwd|echo|cat|head|tail|grep|true)(?:\s|$))[^>]*$/;
const MAX_COMMANDS = 500;

export function positionOf({ time, stream_id: streamId, seq }: LogEvent): string {
  return `${time} ${streamId.slice(-6)}${seq.toString(36).padStart(6, "0")}`;
}

/** Adds an event to its turn's trace, in place. `turn` has the event already. */
export function foldTrace(known: Trace | undefined, event: LogEvent, turn: Turn, sessionReportsTools: boolean): Trace {
  const own = positionOf(event);
  const trace = known ?? { start: own, end: own, marks: [], actions: [], intents: [], commands: [] };
  // Within a turn the log's order counts, even if the clock was set back or a hook was delivered late.
  const position = own >= trace.end ? own : trace.end.slice(0, -6) + own.slice(-6);
  trace.end = position;
  switch (event.type) {
    case "checkpoint":
      // An interrupted turn is closed, perhaps days later, with the snapshot of its last action.
      if (trace.marks.at(-1)?.[1] !== event.payload.commit_sha) trace.marks.push([position, event.payload.commit_sha]);
      break;
    case "checkpoint.correction":
      correct(trace, event, turn);
      break;
    case "agent.intent":
      trace.intents.push({ ...event.payload, seq: event.seq });
      break;
    case "tool.call":
      beginAction(trace, event, position);
      break;
    case "tool.result":
      endAction(trace, event, position);
      break;
    case "gap":
      trace.hasGap = true;
      break;
  }
  trace.whole =
    turn.toolCalls === 0 && trace.actions.length === 0 ? wholeTurn(trace, turn, sessionReportsTools) : undefined;
  return trace;
}

function wholeTurn({ marks }: Trace, turn: Turn, sessionReportsTools: boolean): Action | undefined {
  const from = marks[0]?.[0];
  const isBracketed = turn.adapter === MANUAL_ADAPTER || turn.prompt === undefined;
  if (!from || (sessionReportsTools && !isBracketed)) return undefined;
  const to = turn.finishedAt && marks.at(-1)?.[0];
  if (!isBracketed) return { from, to: to ?? from, basis: "no-tools" };
  return { from, to, basis: turn.post && !turn.post.uncertain ? "inferred" : "unfinished" };
}

function correct(trace: Trace, { payload }: EventOf<"checkpoint.correction">, turn: Turn): void {
  const [last, before] = [trace.marks.at(-1), trace.marks.at(-2)];
  // What the watcher missed until a turn's end may have come from any of its actions.
  if (turn.post?.commit_sha === payload.commit_sha && last && before && trace.actions.length > 0) {
    trace.actions.push({ from: before[0], to: last[0], basis: "unfinished" });
  }
  for (const mark of trace.marks) if (mark[1] === payload.replaces) mark[1] = payload.commit_sha;
}

function beginAction(trace: Trace, { payload, seq, delivery_id }: EventOf<"tool.call">, position: string): void {
  const { tool_name: tool, summary, pre_snapshot: snapshot } = payload;
  if (!payload.mutation_candidate) return;
  const input = (payload.input ?? {}) as Record<string, unknown>;
  const named = FILE_FIELDS.map((field) => input[field]).find((value) => typeof value === "string");
  const file = FILE_TOOLS.test(tool) ? ((named as string | undefined) ?? summary) : undefined;
  const command = file ? undefined : typeof input.command === "string" ? input.command : summary;
  if (command && trace.commands.length < MAX_COMMANDS) trace.commands.push(summary ?? command);
  const from = snapshot ? position : (trace.marks.at(-1)?.[0] ?? trace.start);
  if (snapshot) trace.marks.push([position, snapshot.commit]);
  const agent = { agentId: payload.agent_id, agentType: payload.agent_type };
  trace.actions.push({
    seq,
    tool,
    file,
    git: gitUse(command),
    ...agent,
    from,
    hasStart: Boolean(snapshot),
    basis: "unfinished",
  });
  trace.lastDelivery = delivery_id;
}

function endAction(trace: Trace, { payload, seq, delivery_id }: EventOf<"tool.result">, position: string): void {
  const { marks, actions } = trace;
  const snapshot = payload.post_snapshot;
  const hasEarlierSnapshot = marks.length > 0;
  let action = payload.call_seq === undefined ? undefined : actions.findLast((call) => call.seq === payload.call_seq);
  let basis: Action["basis"] = action?.hasStart ? "exact" : "inferred";
  if (action && snapshot && delivery_id && delivery_id === trace.lastDelivery && marks.at(-1)?.[0] === action.from) {
    // One hook reported the call and its result, so the file had changed before either.
    marks.pop();
    [action.from, basis] = [marks.at(-1)?.[0] ?? trace.start, "inferred"];
    // A turn that such a hook opens borrows an older commit as its start, which was not the state at this moment.
    if (marks.length === 1 && timeAt(trace.start) === timeAt(position)) marks.pop();
  } else if (!action && snapshot) {
    const agent = { agentId: payload.agent_id, agentType: payload.agent_type };
    action = { seq, tool: payload.tool_name, ...agent, from: marks.at(-1)?.[0] ?? trace.start, basis };
    actions.push(action);
  }
  if (!action) return;
  action.to = position;
  action.failed = payload.is_error;
  // Without a snapshot of the turn before it, the action's step reaches back into what others did.
  action.basis = snapshot && hasEarlierSnapshot ? basis : "unfinished";
  if (snapshot) marks.push([position, snapshot.commit]);
}

/** Whether a command has Git bring in files that somebody else wrote, and whether it may write anything else. */
function gitUse(command: string | undefined): Action["git"] {
  if (!command?.includes("git ") && !command?.includes("gh ")) return undefined;
  const unquoted = command.replace(/<<-?\s*['"]?(\w+)[\s\S]*?(?:\n\1\b|$)/g, "").replace(/"[^"]*"|'[^']*'/g, "_");
  const parts = unquoted
    .replace(/\d?>(?:&\d|\s*\/dev\/null)/g, "")
    .split(/[;&|\n]+/)
    .map((part) => part.trim())
    .filter(Boolean);
  const brings = (part: string): boolean =>
    BRINGS_IN_FILES.test(part) && !/\s(?:checkout -b|switch -c)\s+\S+$/.test(part);
  if (!parts.some(brings)) return undefined;
  return parts.every((part) => brings(part) || WRITES_NOTHING.test(part)) ? "alone" : "and-more";
}
