import { clip, markdownLines, type Stage, sliceWhole } from "@turritopsis/stage-store";

export interface ExactResult {
  stage_id: string;
  title: string;
  current: string;
  status: string;
  authority: string;
  /** Counted from 1. */
  line: number;
  /** The nearest heading at or above the line, or `start`. */
  heading: string;
  context: { line: number; text: string; match: boolean }[];
}

export interface ExactQuery {
  query: string;
  context: number;
  caseSensitive: boolean;
}

const LINE_LENGTH = 1000;

/** Every body line that holds the query, in file order. */
export function* exactSearch(stages: Iterable<Stage>, request: ExactQuery): Generator<ExactResult> {
  const literal = new RegExp(request.query.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&"), request.caseSensitive ? "" : "i");
  for (const stage of stages) {
    if (!literal.test(stage.body)) continue;
    const lines = markdownLines(stage.body);
    if (lines.at(-1)?.text === "") lines.pop();
    let heading = "start";
    for (const [at, line] of lines.entries()) {
      heading = line.heading?.text ?? heading;
      if (!literal.test(line.text)) continue;
      const first = Math.max(0, at - request.context);
      const context = lines.slice(first, at + request.context + 1).map(({ text }, offset) => ({
        line: first + offset + 1,
        text: around(text, text.search(literal)),
        match: first + offset === at,
      }));
      const { id, title, current, metadata } = stage;
      const { status, authority } = metadata;
      yield {
        stage_id: id,
        title,
        current: current.id,
        status,
        authority,
        line: at + 1,
        heading: clip(heading, 200),
        context,
      };
    }
  }
}

/** A long line is cut to the part around its match. */
function around(text: string, position: number): string {
  const from = text.length > LINE_LENGTH ? Math.max(0, position - LINE_LENGTH / 4) : 0;
  return (from > 0 ? "..." : "") + clip(sliceWhole(text, from, text.length), LINE_LENGTH);
}
