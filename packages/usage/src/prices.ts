import type { ModelRequest } from "@turnal/event-log";
import type { Config } from "@turnal/workspace";

/** A request's cost in US dollars, or `undefined` if the model's price is not known. */
export type PriceTable = (model: string, request: ModelRequest) => number | undefined;

/** Puts the user's prices before a table. Cached input that has no price of its own costs what input does. */
export function withOverrides(table: PriceTable, overrides: Config["prices"]): PriceTable {
  const byName = new Map(Object.entries(overrides).map(([name, price]) => [name.toLowerCase(), price]));
  return (model, request) => {
    const price = byName.get(model.toLowerCase());
    if (!price) return table(model, request);
    const { input, output, cache_read = input, cache_write = input, cache_write_1h = cache_write } = price;
    const written =
      (request.cache_write - request.cache_write_1h) * cache_write + request.cache_write_1h * cache_write_1h;
    return (request.input * input + request.cache_read * cache_read + written + request.output * output) / 1e6;
  };
}
