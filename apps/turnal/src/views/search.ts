import type { Match, SearchHit, Snippet } from "@turnal/history";
import { oneLine, some, terminalWidth, when } from "../terminal/format.js";
import { bold, dim, type Line, type Segment, styled } from "../terminal/output.js";
import { sessionColour } from "./log-graph.js";

export type ProjectHit = SearchHit & { project?: { name: string; root: string; store_id: string } };

const WORDS: Record<Match["words"], string> = {
  all: "keyword",
  some: "keyword, some words",
  parts: "keyword, parts of words",
  none: "",
};

function reasonOf({ kind, words, similarity }: Match): string {
  return [WORDS[words], kind === "keyword" ? "" : `meaning ${similarity?.toFixed(2)}`].filter(Boolean).join(" and ");
}

function highlighted({ text, highlights }: Snippet): Segment[] {
  const marked = highlights.flatMap(([start, end], at) => [
    text.slice(highlights[at - 1]?.[1] ?? 0, start),
    bold(text.slice(start, end)),
  ]);
  return [...marked, text.slice(highlights.at(-1)?.[1] ?? 0)];
}

export function hitLines({ turn, shared, project, match, snippet, paths, time }: ProjectHit): Line[] {
  const name = turn
    ? styled(sessionColour(turn.session), turn.label)
    : styled("cyan", `${shared.locator} from ${shared.publisher}`);
  const field = (label: string, ...text: Segment[]): Line => [dim(`  ${`${label}:`.padEnd(9)}`), ...text];
  const prompt = turn ? turn.prompt : shared.text.prompt;
  const width = Math.max(40, terminalWidth() - 12);
  return [
    [name, project ? `  ${project.name} (${project.root})` : "", dim(`  ${when(time)}  [${reasonOf(match)}]`)],
    ...(prompt && snippet?.field !== "prompt" ? [field("prompt", oneLine(prompt, width))] : []),
    ...(snippet ? [field(snippet.field, ...highlighted(snippet))] : []),
    ...(paths.length > 0 ? [field("files", dim(oneLine(some(paths, 3), width)))] : []),
  ];
}

export function hitJson({ turn, shared, project, match, snippet, paths, time }: ProjectHit, at: number): object {
  const { sessionId, number, adapter, model } = turn ?? shared;
  return {
    session_id: sessionId,
    turn_id: number,
    label: turn?.label,
    rank: at + 1,
    match: { kind: match.kind, reason: reasonOf(match), similarity: match.similarity },
    worktree_id: turn?.session.worktreeId,
    stream_id: turn?.session.streamId,
    first: time,
    last: turn?.lastActivityAt,
    adapter,
    model,
    prompt: turn ? turn.prompt : shared.text.prompt,
    assistant: turn ? turn.replies.at(-1) : shared.text.reply,
    tool_names: turn?.toolNames,
    paths,
    snippet: snippet?.text,
    snippet_field: snippet?.field,
    project,
    locator: shared?.locator,
    publisher: shared?.publisher,
  };
}
