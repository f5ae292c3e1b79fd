import { type BytePath, pathText } from "@turnal/checkpoint-store";
import type { Line, Segment } from "./output.js";

export function count(amount: number, noun: string): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function byteSize(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} KB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

/** Local time: the clock alone for today, and with the date otherwise. */
export function when(time: string | undefined): string {
  if (!time) return "";
  const local = (date: Date): string => new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
  const text = local(new Date(time));
  return text.startsWith(local(new Date()).slice(0, 10)) ? text.slice(11, 16) : text.slice(0, 16).replace("T", " ");
}

export function oneLine(text: string | undefined, width: number): string {
  const flat = (text ?? "")
    .slice(0, width * 8)
    .replace(/\s+/g, " ")
    .trim();
  return flat.length <= width ? flat : `${flat.slice(0, width - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A line feed in a name must not pass for another line of output. */
export function showPath(path: BytePath): string {
  return pathText(path).replaceAll("\n", "\\n");
}

export function shortId(commit: string): string {
  return commit.slice(0, 12);
}

export function terminalWidth(): number {
  return process.stdout.columns || 140;
}

/** The first few items, and how many more there are. */
export function some(items: string[], most = 5): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** Pads every column but the last. */
export function table(rows: Segment[][]): Line[] {
  const lengthOf = (cell: Segment): number => (typeof cell === "string" ? cell : cell.text).length;
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, lengthOf(cell));
    });
  }
  return rows.map((row) =>
    row.flatMap((cell, column) =>
      column === row.length - 1 ? cell : [cell, " ".repeat((widths[column] ?? 0) - lengthOf(cell) + 2)],
    ),
  );
}
