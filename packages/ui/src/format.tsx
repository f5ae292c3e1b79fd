import type { VNode } from "preact";

const DAY_MS = 86_400_000;
const compactNumbers = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const fullTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export const compact = (value: number): string => compactNumbers.format(value);

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return seconds === 0 ? "<1s" : `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export function dayName(time: string): string {
  const midnightOf = (moment: Date): number => moment.setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnightOf(new Date()) - midnightOf(new Date(time))) / DAY_MS);
  return Number.isNaN(daysAgo) ? "Undated" : (["Today", "Yesterday"][daysAgo] ?? date.format(new Date(time)));
}

function ago(moment: Date): string {
  const minutes = Math.floor((Date.now() - moment.getTime()) / 60_000);
  if (minutes < 0 || minutes >= 14 * 24 * 60) return date.format(moment);
  if (minutes < 60) return minutes === 0 ? "just now" : `${minutes}m ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 24 / 60)}d ago`;
}

export function Time({ at, as = "ago" }: { at: string | undefined; as?: "ago" | "clock" | "full" }): VNode | null {
  const moment = new Date(at ?? "");
  if (Number.isNaN(moment.getTime())) return null;
  const text = as === "ago" ? ago(moment) : (as === "clock" ? clock : fullTime).format(moment);
  return (
    <time dateTime={at} title={fullTime.format(moment)}>
      {text}
    </time>
  );
}
