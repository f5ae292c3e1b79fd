import type { Group, Grouping, Totals } from "@turnal/usage";
import { count, some } from "../terminal/format.js";
import { bold, dim, type Line } from "../terminal/output.js";

export interface UsageView {
  grouping: Grouping;
  groups: Group[];
  totals: Totals;
  /** By session id. */
  labels: Map<string, string>;
  /** The sessions that have turns but no token counts. */
  uncounted: string[];
}

const COLUMNS = {
  requests: "Requests",
  input_tokens: "Input",
  cache_read_tokens: "Cache read",
  cache_write_tokens: "Cache write",
  output_tokens: "Output",
} as const;

export function usageTable({ grouping, groups, totals, labels, uncounted }: UsageView): Line[] {
  const missing =
    uncounted.length > 0 ? [dim(`No token counts for ${count(uncounted.length, "session")}: ${some(uncounted)}.`)] : [];
  if (groups.length === 0) return ["No usage is recorded. `turnal import` brings in past sessions.", ...missing];
  const nameOf = ({ session_id: id, turn_id: turn, model, day, project }: Group): string => {
    if (!id) return model ?? day ?? project ?? "";
    const session = labels.get(id) ?? id;
    if (turn === undefined) return session;
    return turn === null ? `${session} (before recording)` : `${session}:${turn}`;
  };
  const cells = (name: string, row: Totals): string[] => [
    name,
    ...Object.keys(COLUMNS).map((field) => row[field as keyof typeof COLUMNS].toLocaleString("en-US")),
    costOf(row),
  ];
  const head = [grouping.replace(/^./, (letter) => letter.toUpperCase()), ...Object.values(COLUMNS), "Cost"];
  const rows = [head, ...groups.map((group) => cells(nameOf(group), group)), cells("Total", totals)];
  const widths = head.map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0));
  const lines = rows.map((row) =>
    row.map((cell, column) => cell[column === 0 ? "padEnd" : "padStart"](widths[column] ?? 0)).join("  "),
  );
  const { unpriced_requests: unpriced, unpriced_models: models } = totals;
  return [
    dim(lines[0] ?? ""),
    ...lines.slice(1, -1),
    bold(lines.at(-1) ?? ""),
    "",
    dim("Cost is what the same requests would cost at API list prices."),
    ...(unpriced > 0
      ? [
          `No price is known for ${some(models)} (${count(unpriced, "request")}). Set one under [prices."${models[0]}"] in .turnal/config.toml.`,
        ]
      : []),
    ...missing,
  ];
}

function costOf({ cost_usd: cost, unpriced_requests: unpriced }: Totals): string {
  if (cost === null) return "unpriced";
  const digits = cost > 0 && cost < 1 ? 4 : 2;
  const dollars = cost.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return `$${dollars}${unpriced > 0 ? " + unpriced" : ""}`;
}
