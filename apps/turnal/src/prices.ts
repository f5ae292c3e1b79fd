import { createRequire } from "node:module";
import { type PriceTable, withOverrides } from "@turnal/usage";
import type { Config } from "@turnal/workspace";

/** The list prices lie in a file of their own, which only the commands that show costs load. */
export function pricesOf({ prices }: Config): PriceTable {
  const { listPrices } = createRequire(__filename)("./price-table.cjs") as { listPrices: PriceTable };
  return withOverrides(listPrices, prices);
}
