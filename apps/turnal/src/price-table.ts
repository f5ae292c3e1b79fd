// Built as a file of its own, which only `turnal usage` loads: every command and hook would pay for it in the bundle.
export { listPrices } from "@turnal/usage/price-table";
