import type { TokenUsage } from "@turnal/adapters-sdk";
import type { ModelRequest } from "@turnal/event-log";
import type { SessionLog } from "@turnal/recorder";

/** Gathers requests into one event for each turn and model. */
export class UsageTally {
  readonly #groups = new Map<
    string,
    { turn: number | undefined; model: string | undefined; requests: Map<string, ModelRequest> }
  >();

  add(usage: TokenUsage, time: string, turn: number | undefined): void {
    const { id, model, input, cacheRead, cacheWrite, cacheWrite1h = 0, output, reasoning } = usage;
    if (input + cacheRead + cacheWrite + output === 0) return;
    const key = `${turn} ${model}`;
    const group = this.#groups.get(key) ?? { turn, model, requests: new Map<string, ModelRequest>() };
    this.#groups.set(key, group);
    // A reply is logged again as it grows.
    if (output < (group.requests.get(id)?.output ?? 0)) return;
    const cache = {
      cache_read: cacheRead,
      cache_write: cacheWrite,
      cache_write_1h: Math.min(cacheWrite1h, cacheWrite),
    };
    group.requests.set(id, { id, time, input, ...cache, output, reasoning });
  }

  stage(session: SessionLog, adapter: string): void {
    for (const { turn, model, requests: byId } of this.#groups.values()) {
      const requests = [...byId.values()];
      session.stage({
        type: "usage",
        time: (requests.at(-1) as ModelRequest).time,
        turn_id: turn,
        adapter,
        payload: { model, requests },
      });
    }
    this.#groups.clear();
  }
}
