import type { EventOf, LogEvent } from "@turnal/event-log";
import { oneLine, shortId, terminalWidth } from "../terminal/format.js";
import { dim, type Line, type Segment, type Style, styled } from "../terminal/output.js";

export interface StoryOptions {
  root: string;
  /** Name each snapshot. */
  snapshots?: boolean | undefined;
  /** Add each tool's input and output. The events must have their content. */
  toolContent?: boolean | undefined;
}

const HEAD_WIDTH = 9;

/** A turn's events as a reader follows them: the request, the reasons, each tool and the reply. */
export function turnStory(events: LogEvent[], options: StoryOptions): Line[] {
  const results = new Map(
    events.flatMap((event) => (event.type === "tool.result" ? [[event.payload.call_seq, event] as const] : [])),
  );
  const failed = new Set(events.flatMap((event) => (event.type === "tool.failure" ? event.payload.tool_use_id : [])));
  for (const [seq, result] of results) {
    if (failed.has(result.payload.tool_use_id ?? ""))
      results.set(seq, { ...result, payload: { ...result.payload, is_error: true } });
  }
  return events.flatMap((event): Line[] => {
    switch (event.type) {
      case "prompt.user":
        if (event.payload.synthetic) return block("resumed", "dim", "after a background task");
        return event.payload.text ? block("prompt", "bold", event.payload.text) : [];
      case "agent.intent": {
        const { problem, scope = [], evidence = [] } = event.payload;
        const notes = [
          scope.length > 0 && `scope: ${scope.join(", ")}`,
          evidence.length > 0 && `evidence: ${evidence.join(", ")}`,
        ];
        return block("intent", "cyan", [problem, ...notes.filter(Boolean)].join("\n"));
      }
      case "tool.call":
        return event.payload.intent_command ? [] : toolLines(event, results.get(event.seq), options);
      case "tool.result":
        return event.payload.call_seq === undefined ? toolLines(undefined, event, options) : [];
      case "subagent.stop":
        return block("subagent", "dim", event.payload.text ?? "finished");
      case "assistant.message":
        return block("reply", "bold", event.payload.text);
      case "turn.finish":
        if (event.payload.outcome === "completed") return [];
        return block("end", "yellow", [event.payload.outcome, event.payload.error].filter(Boolean).join(": "));
      case "gap":
        return block("gap", "red", event.payload.message);
      default:
        return [];
    }
  });
}

export function block(head: string, style: Style, text: string): Line[] {
  return text.split(/\r?\n/).map((line, at) => [styled(style, (at === 0 ? head : "").padEnd(HEAD_WIDTH)), line]);
}

function toolLines(
  call: EventOf<"tool.call"> | undefined,
  result: EventOf<"tool.result"> | undefined,
  { root, snapshots, toolContent }: StoryOptions,
): Line[] {
  const { tool_name: name = "", agent_id: agentId, agent_type: agentType } = (call ?? result)?.payload ?? {};
  const summary = oneLine(call?.payload.summary?.replaceAll(`${root}/`, ""), Math.max(40, terminalWidth() - 50));
  const [before, after] = [call?.payload.pre_snapshot, result?.payload.post_snapshot].map((at) =>
    at ? shortId(at.commit) : "?",
  );
  const notes: Segment[] = [];
  if (agentId) notes.push(dim(`  (subagent ${agentType ?? agentId})`));
  if (result?.payload.is_error) notes.push(styled("red", "  failed"));
  if (!result || result.payload.outcome_unknown) notes.push(styled("yellow", "  no result"));
  if (snapshots && before !== after) notes.push(dim(`  ${before}..${after}`));
  const content = (head: string, value: unknown): Line[] =>
    toolContent && value !== undefined
      ? block(head, "dim", typeof value === "string" ? value : JSON.stringify(value, null, 2))
      : [];
  return [
    [dim("tool".padEnd(HEAD_WIDTH)), `${oneLine(name, 80)} ${summary}`.trimEnd(), ...notes],
    ...content("  input", call?.payload.input),
    ...content("  output", result?.payload.output),
  ];
}
