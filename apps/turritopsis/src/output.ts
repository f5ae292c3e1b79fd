import { styleText } from "node:util";
import { inertJson, inertText } from "@turnal/platform";

export interface ReportFlags {
  json?: boolean | undefined;
  text?: boolean | undefined;
}

export function printJson(value: unknown): void {
  process.stdout.write(`${inertJson(value)}\n`);
}

/** Text for a person at a terminal, and JSON for a program, unless a flag chooses. */
export function printReport<T>(flags: ReportFlags, value: T, render: (value: T) => string[]): void {
  if (flags.text || (!flags.json && process.stdout.isTTY)) process.stdout.write(`${render(value).join("\n")}\n`);
  else printJson(value);
}

/** Stored text keeps its bytes in a pipe, and cannot act on a terminal. */
export function printStoredText(text: string): void {
  process.stdout.write(process.stdout.isTTY ? inertText(text) : text);
}

/** Stored text as one harmless line. */
export function plain(text: string): string {
  return inertText(text).replaceAll("\n", " ");
}

export function styled(style: "bold" | "dim" | "yellow", text: string): string {
  const inColor = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return inColor ? styleText(style, plain(text)) : plain(text);
}

/** A mark for any Stage that is not simply current. */
export function statusMark(status: string): string {
  return status === "current" ? "" : ` ${styled("yellow", `[${status}]`)}`;
}

/** Pads every cell but the last of each row to its column's width. */
export function columns(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(plain));
  const widths = (cells[0] ?? []).map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  return cells.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
