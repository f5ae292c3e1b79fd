import {
  Command,
  compact,
  count,
  Empty,
  Loaded,
  Notice,
  Page,
  Section,
  Segmented,
  setQuery,
  useResource,
  useRoute,
} from "@turnal/ui";
import { ChartColumn } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { UsageView } from "../server/usage.js";
import { projectApi } from "./links.js";
import { dollars, SERIES } from "./parts.js";

type Measure = "total_tokens" | "cost_usd";

const AXIS_LABELS = 6;
const dayLabel = (day: string): string =>
  new Date(`${day}T12:00`).toLocaleDateString(undefined, { month: "short", day: "numeric" });

export function UsagePage(): VNode {
  const { days = "30", show = "" } = useRoute().query;
  const usage = useResource<UsageView>(projectApi(["usage"], { days }), { keep: true });
  const period = (
    <Segmented
      label="Period"
      value={days}
      options={[
        ["7", "7 days"],
        ["30", "30 days"],
        ["90", "90 days"],
        ["365", "Year"],
      ]}
      onChange={(to) => setQuery({ days: to })}
    />
  );
  return (
    <Page title="Usage" lead="Tokens, and what they would cost at API prices." actions={period}>
      <Loaded from={usage} waiting="Adding up the requests…">
        {(view) => {
          const { totals, models, uncounted } = view;
          const input = totals.total_tokens - totals.output_tokens;
          const tiles = {
            Cost: dollars(totals.cost_usd),
            Tokens: compact(totals.total_tokens),
            Requests: totals.requests.toLocaleString("en"),
            "Input read from cache": `${Math.round((100 * totals.cache_read_tokens) / (input || 1))}%`,
          };
          return totals.requests === 0 ? (
            <Empty icon={ChartColumn} title="No usage in this period">
              <p>
                Usage is read from an agent's transcript when a turn ends. Try a longer period, or read the transcripts
                now:
              </p>
              <Command text="turnal usage" />
            </Empty>
          ) : (
            <>
              <div class="tiles">
                {Object.entries(tiles).map(([name, value]) => (
                  <div key={name} class="card padded">
                    <span class="facts">{name}</span>
                    <strong>{value}</strong>
                  </div>
                ))}
              </div>
              {totals.unpriced_requests > 0 && (
                <Notice tone="warn">
                  The cost leaves out {count(totals.unpriced_requests, "request")}, because no price is known for{" "}
                  {totals.unpriced_models.join(", ")}.
                </Notice>
              )}
              <Section
                title="By day"
                aside={
                  <div class="actions end">
                    <Segmented
                      label="Measure"
                      value={show}
                      options={[
                        ["", "Tokens"],
                        ["cost", "Cost"],
                      ]}
                      onChange={(to) => setQuery({ show: to })}
                    />
                  </div>
                }
              >
                <Chart view={view} measure={show ? "cost_usd" : "total_tokens"} />
              </Section>
              <Section title="By model">
                <div class="card scrolls">
                  <table>
                    <thead>
                      <tr>
                        <th>Model</th>
                        <th class="share">Share of tokens</th>
                        {["Requests", "Input", "Cache read", "Cache write", "Output", "Cost"].map((name) => (
                          <th key={name} class="number">
                            {name}
                          </th>
                        ))}
                      </tr>
                    </thead>
                    <tbody>
                      {models.map((group) => (
                        <tr key={group.model} style={seriesOf(view, group.model)}>
                          <td>
                            <span class="swatch">{group.model}</span>
                          </td>
                          <td class="share">
                            <i style={{ width: `${(100 * group.total_tokens) / totals.total_tokens}%` }} />
                          </td>
                          {[
                            group.requests,
                            group.input_tokens,
                            group.cache_read_tokens,
                            group.cache_write_tokens,
                            group.output_tokens,
                          ].map((value, at) => (
                            <td key={at} class="number" title={value.toLocaleString("en")}>
                              {compact(value)}
                            </td>
                          ))}
                          <td class="number">{dollars(group.cost_usd)}</td>
                        </tr>
                      ))}
                    </tbody>
                  </table>
                </div>
              </Section>
              {uncounted > 0 && (
                <p class="facts">Not counted: {count(uncounted, "session")} with no usage on record.</p>
              )}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

const rankOf = ({ models }: UsageView, model: string | undefined): number =>
  models.findIndex((group) => group.model === model);
const seriesOf = (view: UsageView, model: string | undefined): Record<string, string> => ({
  "--series": `var(--series-${rankOf(view, model) % SERIES})`,
});

/** The least of 1, 2, 4, 6, 8 or 10 times a power of ten that is at least `value`. */
function axisTop(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value || 1));
  return unit * ([1, 2, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}

function Chart({ view, measure }: { view: UsageView; measure: Measure }): VNode {
  const [pointed, setPointed] = useState<string>();
  const format = measure === "cost_usd" ? dollars : (value: number | null) => compact(value ?? 0);
  const sumOf = ({ models }: UsageView["days"][number]): number =>
    models.reduce((sum, group) => sum + (group[measure] ?? 0), 0);
  const top = axisTop(Math.max(...view.days.map(sumOf)));
  const day = view.days.find((one) => one.day === pointed);
  const every = Math.ceil(view.days.length / AXIS_LABELS);
  return (
    <div class="card padded stack">
      <div class="facts legend">
        <strong>{day ? dayLabel(day.day) : `Last ${view.days.length} days`}</strong>
        {(day ?? view).models.map((group) => (
          <span key={group.model} class="swatch" style={seriesOf(view, group.model)}>
            {group.model} <strong>{format(group[measure])}</strong>
          </span>
        ))}
      </div>
      <div class="chart">
        <div class="axis">
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{format(value)}</span>
          ))}
        </div>
        <div class="bars" onPointerLeave={() => setPointed(undefined)}>
          {view.days.map((one, at) => (
            <button
              key={one.day}
              type="button"
              tabIndex={one.models.length > 0 ? 0 : -1}
              aria-label={`${dayLabel(one.day)}: ${format(sumOf(one))}`}
              onPointerEnter={() => setPointed(one.day)}
              onFocus={() => setPointed(one.day)}
            >
              {one.models
                .toSorted((left, right) => rankOf(view, left.model) - rankOf(view, right.model))
                .map((group) => (
                  <i
                    key={group.model}
                    style={{ ...seriesOf(view, group.model), height: `${(100 * (group[measure] ?? 0)) / top}%` }}
                  />
                ))}
              {(view.days.length - 1 - at) % every === 0 && <span>{dayLabel(one.day)}</span>}
            </button>
          ))}
        </div>
      </div>
    </div>
  );
}
