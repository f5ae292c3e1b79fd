// An entry of its own, because the table is large.
import { calcPrice, type Provider } from "@pydantic/genai-prices";
import type { PriceTable } from "./prices.js";

/** For each model, its provider with that model alone, which spares every request the search. */
const providers = new Map<string, Provider | undefined>();

function providerOf(name: string): Provider | undefined {
  if (!providers.has(name)) {
    const found = calcPrice({}, name);
    providers.set(name, found ? { ...found.provider, models: [found.model] } : undefined);
  }
  return providers.get(name);
}

/** The list prices that ship with @pydantic/genai-prices, as they stood when the request was made. */
export const listPrices: PriceTable = (model, request) => {
  const tokens = {
    input_tokens: request.input + request.cache_read + request.cache_write,
    cache_read_tokens: request.cache_read,
    cache_write_tokens: request.cache_write,
    cache_write_1h_tokens: request.cache_write_1h,
    output_tokens: request.output,
  };
  // Routers put the provider before the name, and Claude Code puts the context size after it.
  const name = model.replace(/^.*\/|\[\w+\]$/g, "");
  const provider = providerOf(name);
  const price = provider && calcPrice(tokens, name, { provider, timestamp: new Date(request.time) });
  // An entry without prices is a model whose price is not known.
  return price && Object.keys(price.model_price).length > 0 ? price.total_price : undefined;
};
