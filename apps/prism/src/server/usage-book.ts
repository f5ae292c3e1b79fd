import { statSync } from "node:fs";
import { setImmediate as nextTick } from "node:timers/promises";
import { listStreams } from "@turnal/event-log";
import {
  localDay,
  type PricedRequest,
  type PriceTable,
  readRequests,
  type UsageEvent,
  usageEventsOf,
  withOverrides,
} from "@turnal/usage";
import { requireConfig, type Workspace } from "@turnal/workspace";

export type DatedRequest = PricedRequest & { day: string };

interface Ledger {
  overrides: string;
  logs: Map<string, { stamp: string; events: UsageEvent[] }>;
  requests: Map<string, DatedRequest>;
  /** The ids of the requests whose events have come or gone since they were priced. */
  outdated: Set<string>;
}

/** The priced model requests of each project. Only a log that changed is read again, and only new requests are priced. */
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
    const ledger: Ledger =
      kept?.overrides === overrides ? kept : { overrides, logs: new Map(), requests: new Map(), outdated: new Set() };
    this.#ledgers.set(workspace.root, ledger);
    await readChangedLogs(workspace, ledger);
    if (ledger.outdated.size > 0) settle(workspace, ledger, withOverrides(this.#prices(), prices));
    return [...ledger.requests.values()];
  }
}

async function readChangedLogs({ layout }: Workspace, { logs, outdated }: Ledger): Promise<void> {
  const outdate = (events: UsageEvent[], unless: UsageEvent[] = []): void => {
    const same = new Set(unless.map(({ hash }) => hash));
    for (const { type, hash, payload } of events) {
      if (type === "usage" && !same.has(hash)) for (const { id } of payload.requests) outdated.add(id);
    }
  };
  const streams = new Map(listStreams(layout.log).map((stream) => [stream.path, stream]));
  for (const [path, { events }] of logs) if (!streams.has(path) && logs.delete(path)) outdate(events);
  for (const [path, stream] of streams) {
    const stats = statSync(path, { throwIfNoEntry: false });
    const [stamp, before] = [`${stats?.size} ${stats?.ctimeMs}`, logs.get(path)];
    if (before?.stamp === stamp) continue;
    const events = [...usageEventsOf(stream)];
    outdate(events, before?.events);
    outdate(before?.events ?? [], events);
    logs.set(path, { stamp, events });
    // The first reading of a long history takes a while, and other pages must be answered meanwhile.
    await nextTick();
  }
}

/** A request may be logged again, in any session, so all of its events are weighed together. */
function settle(workspace: Workspace, { logs, requests, outdated }: Ledger, table: PriceTable): void {
  for (const [key, { id }] of requests) if (outdated.has(id)) requests.delete(key);
  const matters = ({ type, payload }: UsageEvent): boolean =>
    type !== "usage" || payload.requests.some(({ id }) => outdated.has(id));
  for (const request of readRequests([workspace], ({ path }) => logs.get(path)?.events.filter(matters) ?? [])) {
    const { id, adapter, model, time, project, sessionId, turn } = request;
    if (!outdated.has(id)) continue;
    const { input, cache_read, cache_write, cache_write_1h, output, reasoning } = request;
    const [cost, day] = [model ? table(model, request) : undefined, localDay(time)];
    // One literal gives all of them one shape, which V8 adds up several times faster than copies made by spreading.
    requests.set(`${adapter} ${id}`, {
      id,
      adapter,
      model,
      time,
      project,
      sessionId,
      turn,
      input,
      cache_read,
      cache_write,
      cache_write_1h,
      output,
      reasoning,
      cost,
      day,
    });
  }
  outdated.clear();
}
