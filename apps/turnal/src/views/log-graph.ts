import type { ChangedFile } from "@turnal/checkpoint-store";
import type { RecordedTurn, Session, WorkspaceEvent } from "@turnal/history";
import { count, oneLine, shortId, terminalWidth, when } from "../terminal/format.js";
import { dim, type Line, type Segment, type Style, styled } from "../terminal/output.js";
import { changeTotals } from "./changes.js";
import { assignLanes, type Lanes, type Span } from "./lanes.js";
import { turnFlags } from "./turn-state.js";

export type LogRow = { time: string } & (
  | { turn: RecordedTurn; files: ChangedFile[] | undefined }
  | { event: WorkspaceEvent }
);

export interface GraphOptions {
  maxLanes: number;
  /** Further lines under a turn. */
  detailsOf(turn: RecordedTurn, files: ChangedFile[] | undefined): Line[];
}

/** The same session always gets the same colour, of a lightness that reads on dark and light terminals. */
export function sessionColour({ streamId }: Session): Style {
  const hue = Number.parseInt(streamId.slice(-4), 16) / 0x10000;
  const channel = (shift: number): number => Math.round(145 + 80 * Math.cos(2 * Math.PI * (hue + shift)));
  return [channel(0), channel(1 / 3), channel(2 / 3)];
}

/** Rows come newest first. */
export function drawGraph(rows: LogRow[], { maxLanes, detailsOf }: GraphOptions): { lines: Line[]; lanes: Lanes } {
  const spans = new Map<string, Span & { turnsLeft: number }>();
  for (const row of rows) {
    if (!("turn" in row)) continue;
    const { session, startedAt, lastActivityAt } = row.turn;
    const id = session.streamId;
    const known = spans.get(id);
    spans.set(id, { id, start: startedAt, end: known?.end ?? lastActivityAt, turnsLeft: (known?.turnsLeft ?? 0) + 1 });
  }
  const lanes = assignLanes([...spans.values()], maxLanes);
  const labelWidth = rows.reduce((width, row) => Math.max(width, labelOf(row).length), 0);
  const cells = Array.from({ length: Math.max(1, lanes.count) }, (): Segment => "  ");
  const lines: Line[] = [];

  for (const row of rows) {
    const time = when(row.time);
    const textWidth = Math.max(24, terminalWidth() - cells.length * 2 - labelWidth - time.length - 28);
    const heading = (style: Style, marks: Segment[]): Segment[] => [
      ...marks,
      styled(style, labelOf(row).padEnd(labelWidth)),
      dim(`  ${time}  `),
    ];
    if ("event" in row) {
      const free = cells.indexOf("  ");
      const mark = styled("yellow", row.event.type === "rollback" ? "↩ " : "◆ ");
      lines.push([...heading("yellow", cells.with(Math.max(0, free), mark)), ...describeEvent(row.event, textWidth)]);
      continue;
    }
    const { turn, files } = row;
    const colour = sessionColour(turn.session);
    const lane = lanes.laneOf.get(turn.session.streamId) as number;
    const flags = turnFlags(turn);
    lines.push([
      ...heading(colour, cells.with(lane, styled(colour, turn.finishedAt ? "● " : "○ "))),
      turn.prompt ? oneLine(turn.prompt, textWidth) : dim("(no prompt)"),
      "  ",
      ...(files ? changeTotals(files) : [dim("not captured")]),
      styled("yellow", flags.length > 0 ? `  [${flags.join(", ")}]` : ""),
    ]);
    const span = spans.get(turn.session.streamId) as { turnsLeft: number };
    cells[lane] = --span.turnsLeft > 0 && !lanes.overflow.has(turn.session.streamId) ? styled(colour, "│ ") : "  ";
    for (const detail of detailsOf(turn, files)) lines.push([...cells, "  ", ...[detail].flat()]);
  }
  return { lines, lanes };
}

const mergeOf = ({ type, payload }: WorkspaceEvent): string | undefined =>
  type === "rollback" && (payload.mode === "revert" || payload.mode === "apply") ? payload.mode : undefined;

function labelOf(row: LogRow): string {
  if ("turn" in row) return row.turn.label;
  return row.event.type === "checkpoint" ? shortId(row.event.payload.commit_sha) : (mergeOf(row.event) ?? "rollback");
}

function describeEvent(event: WorkspaceEvent, width: number): Segment[] {
  const { type, payload } = event;
  if (type === "rollback") {
    const undo = `undo: turnal rollback --to ${shortId(payload.safety_commit_sha)}`;
    return [
      `${mergeOf(event) ? "of" : "to"} ${payload.target}, ${count(payload.change_summary.total, "file")}  `,
      dim(undo),
    ];
  }
  if (type === "gap") return [payload.message];
  const kind = { init: "first snapshot", manual: "saved", safety: "safety checkpoint" }[payload.origin ?? "manual"];
  return [payload.message ? `${kind}: ${oneLine(payload.message, width)}` : kind];
}
