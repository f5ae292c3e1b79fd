import type { History } from "@turnal/history";
import { type Group, localDay, type Totals, totalOf } from "@turnal/usage";
import type { DatedRequest } from "./usage-book.js";

export interface UsageView {
  totals: Totals;
  /** The most tokens first. */
  models: Group[];
  /** Every day of the period, oldest first. */
  days: { day: string; models: Pick<Group, "model" | "total_tokens" | "cost_usd">[] }[];
  /** Sessions with turns, whose agents reported no usage. */
  uncounted: number;
}

const MAX_DAYS = 366;

export function usageView(history: History, all: DatedRequest[], length: number): UsageView {
  const days = new Map(
    lastDays(Math.min(Math.max(length, 1), MAX_DAYS)).map((day) => [
      day,
      new Map<string, UsageView["days"][number]["models"][number]>(),
    ]),
  );
  const byModel = new Map<string, DatedRequest[]>();
  const counted = new Set<string>();
  for (const request of all) {
    const { sessionId, day, model = "unknown", cost, input, cache_read, cache_write, output } = request;
    const models = days.get(day);
    counted.add(sessionId);
    if (!models) continue;
    const sum = models.get(model) ?? { model, total_tokens: 0, cost_usd: null };
    sum.total_tokens += input + cache_read + cache_write + output;
    if (cost !== undefined) sum.cost_usd = (sum.cost_usd ?? 0) + cost;
    models.set(model, sum);
    if (!byModel.get(model)?.push(request)) byModel.set(model, [request]);
  }
  return {
    totals: totalOf(all.filter(({ day }) => days.has(day))),
    models: [...byModel]
      .map(([model, own]) => ({ model, ...totalOf(own) }))
      .sort((left, right) => right.total_tokens - left.total_tokens),
    days: [...days].map(([day, models]) => ({ day, models: [...models.values()] })),
    uncounted: history.sessions.filter(
      ({ id, lastTurnAt }) => lastTurnAt && days.has(localDay(lastTurnAt)) && !counted.has(id),
    ).length,
  };
}

function lastDays(length: number): string[] {
  return Array.from({ length }, (_, at) => {
    const noon = new Date();
    noon.setHours(12);
    noon.setDate(noon.getDate() - (length - 1 - at));
    return localDay(noon.toISOString());
  });
}
