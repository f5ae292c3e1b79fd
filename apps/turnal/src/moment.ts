import { usageError } from "./command.js";

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** A date, a time or an age as a person types it, in local time. A whole day gives its `start` or its `end`. */
export function parseMoment(typed: string, edge: "start" | "end"): Date {
  const text = typed.trim().toLowerCase();
  const [, amount, unit = ""] = text.match(/^(\d{1,5}) ?(m|min|minutes?|h|hours?|d|days?|w|weeks?)(?: ago)?$/) ?? [];
  if (amount) return new Date(Date.now() - Number(amount) * (UNIT_MS[unit.charAt(0)] as number));

  const [, day, time] = text.match(/^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d.*))?$/) ?? [];
  const daysAgo = ["today", "yesterday"].indexOf(text);
  const moment =
    daysAgo >= 0 ? new Date(new Date().setHours(0, 0, 0, 0)) : new Date(`${day}T${time?.toUpperCase() ?? "00:00"}`);
  // `Date` reads 30 February as a day in March.
  if (Number.isNaN(moment.getTime()) || (day && !new Date(day).toISOString().startsWith(day))) {
    throw usageError(
      `"${typed}" is not a date. Write 2026-05-01, "2026-05-01 14:30", yesterday, or an age such as 3d.`,
    );
  }
  moment.setDate(moment.getDate() - Math.max(0, daysAgo) + (edge === "end" && !time ? 1 : 0));
  return moment;
}
