import { statSync } from "node:fs";
import { setImmediate as nextTick } from "node:timers/promises";
import { listStreams } from "@turnal/event-log";
import type { History } from "@turnal/history";
import {
  type Group,
  groupBy,
  localDay,
  type PricedRequest,
  type PriceTable,
  priceRequests,
  readRequests,
  type Totals,
  totalOf,
  type UsageEvent,
  usageEventsOf,
  withOverrides,
} from "@turnal/usage";
import { requireConfig, type Workspace } from "@turnal/workspace";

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

type DatedRequest = PricedRequest & { day: string };

interface Ledger {
  logs: Map<string, { stamp: string; events: UsageEvent[] }>;
  /** By the time and size of each request. Pricing costs more than all the rest. */
  known: Map<string, Pick<DatedRequest, "cost" | "day">>;
  overrides: string;
  requests?: DatedRequest[] | undefined;
}

/** The priced model requests of each project. Only a log that changed is read again. */
export class UsageBook {
  readonly #prices: () => PriceTable;
  readonly #ledgers = new Map<string, Ledger>();

  constructor(prices: () => PriceTable) {
    this.#prices = prices;
  }

  async requests(workspace: Workspace): Promise<DatedRequest[]> {
    const { prices } = requireConfig(workspace);
    const overrides = JSON.stringify(prices);
    const kept = this.#ledgers.get(workspace.root);
    const ledger: Ledger = kept?.overrides === overrides ? kept : { logs: new Map(), known: new Map(), overrides };
    this.#ledgers.set(workspace.root, ledger);
    await readChangedLogs(workspace, ledger);
    const table = withOverrides(this.#prices(), prices);
    ledger.requests ??= readRequests([workspace], ({ path }) => ledger.logs.get(path)?.events ?? []).map((request) => {
      const { id, time, model, output } = request;
      const key = `${id} ${time} ${model} ${output}`;
      const facts = ledger.known.get(key) ?? { cost: priceRequests([request], table)[0]?.cost, day: localDay(time) };
      ledger.known.set(key, facts);
      return Object.assign(request, facts);
    });
    return ledger.requests;
  }

  async view(history: History, length: number): Promise<UsageView> {
    return viewOf(history, await this.requests(history.workspace), lastDays(Math.min(Math.max(length, 1), MAX_DAYS)));
  }
}

async function readChangedLogs({ layout }: Workspace, ledger: Ledger): Promise<void> {
  const streams = new Map(listStreams(layout.log).map((stream) => [stream.path, stream]));
  for (const path of ledger.logs.keys())
    if (!streams.has(path) && ledger.logs.delete(path)) ledger.requests = undefined;
  for (const [path, stream] of streams) {
    const stats = statSync(path, { throwIfNoEntry: false });
    const [stamp, before] = [`${stats?.size} ${stats?.ctimeMs}`, ledger.logs.get(path)];
    if (before?.stamp === stamp) continue;
    const events = [...usageEventsOf(stream)];
    if (events.at(-1)?.hash !== before?.events.at(-1)?.hash) ledger.requests = undefined;
    ledger.logs.set(path, { stamp, events });
    // The first reading of a long history takes a while, and other pages must be answered meanwhile.
    await nextTick();
  }
}

function lastDays(length: number): string[] {
  return Array.from({ length }, (_, at) => {
    const noon = new Date();
    noon.setHours(12);
    noon.setDate(noon.getDate() - (length - 1 - at));
    return localDay(noon.toISOString());
  });
}

function viewOf(history: History, all: DatedRequest[], period: string[]): UsageView {
  const byDay = new Map(period.map((day) => [day, [] as PricedRequest[]]));
  for (const request of all) byDay.get(request.day)?.push(request);
  const requests = [...byDay.values()].flat();
  const counted = new Set(all.map(({ sessionId }) => sessionId));
  return {
    totals: totalOf(requests),
    models: groupBy(requests, "model").sort((left, right) => right.total_tokens - left.total_tokens),
    days: [...byDay].map(([day, own]) => ({
      day,
      models: groupBy(own, "model").map(({ model, total_tokens, cost_usd }) => ({ model, total_tokens, cost_usd })),
    })),
    uncounted: history.sessions.filter(
      ({ id, lastTurnAt }) => lastTurnAt && byDay.has(localDay(lastTurnAt)) && !counted.has(id),
    ).length,
  };
}
