import type { PriceTable } from "./prices.js";
import type { RecordedRequest } from "./requests.js";

export const GROUPINGS = ["turn", "session", "model", "day", "project"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** Named as in `turnal usage --json`. Input, cache reads, cache writes and output add up to the total. */
export interface Totals {
  requests: number;
  input_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  cache_write_1h_tokens: number;
  output_tokens: number;
  reasoning_tokens: number;
  total_tokens: number;
  /** Of the requests that have a price. `null` if none of them has. */
  cost_usd: number | null;
  unpriced_requests: number;
  unpriced_models: string[];
}

export interface PricedRequest extends RecordedRequest {
  cost: number | undefined;
}

export interface Group extends Totals {
  /** Those that tell the group from the others. */
  session_id?: string;
  turn_id?: number | null;
  adapter?: string | undefined;
  model?: string;
  day?: string;
  project?: string;
}

const UNKNOWN_MODEL = "unknown";

/** Each request is priced by itself, because a price can depend on its size and its date. */
export function priceRequests(requests: RecordedRequest[], prices: PriceTable): PricedRequest[] {
  return requests.map((request) => ({ ...request, cost: request.model ? prices(request.model, request) : undefined }));
}

export function totalOf(requests: PricedRequest[]): Totals {
  const sum = (field: "input" | "cache_read" | "cache_write" | "cache_write_1h" | "output" | "reasoning"): number =>
    requests.reduce((total, request) => total + request[field], 0);
  const unpriced = requests.filter(({ cost }) => cost === undefined);
  // Whole nanodollars, so that the order of adding does not show.
  const nanodollars = requests.reduce((total, { cost = 0 }) => total + Math.round(cost * 1e9), 0);
  return {
    requests: requests.length,
    input_tokens: sum("input"),
    cache_read_tokens: sum("cache_read"),
    cache_write_tokens: sum("cache_write"),
    cache_write_1h_tokens: sum("cache_write_1h"),
    output_tokens: sum("output"),
    reasoning_tokens: sum("reasoning"),
    total_tokens: sum("input") + sum("cache_read") + sum("cache_write") + sum("output"),
    cost_usd: unpriced.length > 0 && unpriced.length === requests.length ? null : nanodollars / 1e9,
    unpriced_requests: unpriced.length,
    unpriced_models: [...new Set(unpriced.map(({ model = UNKNOWN_MODEL }) => model))].sort(),
  };
}

/** The day on this machine's clock. */
export function localDay(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const NAMES: Record<Grouping, (request: RecordedRequest) => Omit<Group, keyof Totals>> = {
  turn: ({ sessionId, turn = null, adapter }) => ({ session_id: sessionId, turn_id: turn, adapter }),
  session: ({ sessionId, adapter }) => ({ session_id: sessionId, adapter }),
  model: ({ model = UNKNOWN_MODEL }) => ({ model }),
  day: ({ time }) => ({ day: localDay(time) }),
  project: ({ project }) => ({ project }),
};

/** In the order of each group's first request. */
export function groupBy(requests: PricedRequest[], grouping: Grouping): Group[] {
  const groups = new Map<string, PricedRequest[]>();
  for (const request of requests.toSorted(
    (left, right) => Number(left.time > right.time) - Number(left.time < right.time),
  )) {
    const key = Object.values(NAMES[grouping](request)).join(" ");
    const members = groups.get(key) ?? [];
    if (members.push(request) === 1) groups.set(key, members);
  }
  return [...groups.values()].map((members) => ({
    ...NAMES[grouping](members[0] as PricedRequest),
    ...totalOf(members),
  }));
}
