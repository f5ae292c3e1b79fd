import { Badge, count, type Tone } from "@turnal/ui";
import type { VNode } from "preact";
import type { Totals } from "../server/diffs.js";
import type { SessionName } from "../server/sessions.js";
import type { TurnEntry } from "../server/timeline.js";

export const SERIES = 6;
const STATE_TONES: Record<TurnEntry["state"], Tone> = {
  working: "accent",
  open: "warn",
  completed: "good",
  interrupted: "warn",
  failed: "bad",
};

/** A session keeps its colour on every page. */
export function colourOf({ order }: SessionName): Record<string, string> {
  return { "--session": `var(--series-${order % SERIES})` };
}

export function Label({ session, text = session.label }: { session: SessionName; text?: string }): VNode {
  return (
    <span class="label mono" style={colourOf(session)}>
      {text}
    </span>
  );
}

export function Stat({ files, additions, deletions }: Partial<Totals>): VNode {
  if (files === 0) return <span class="stat muted">no changes</span>;
  return (
    <span class="stat">
      {files !== undefined && <span class="muted">{count(files, "file")}</span>}
      {!!additions && <span class="toned good">+{additions.toLocaleString("en")}</span>}
      {!!deletions && <span class="toned bad">−{deletions.toLocaleString("en")}</span>}
    </span>
  );
}

export function TurnBadges({ state, gaps }: TurnEntry): VNode {
  return (
    <>
      {state !== "completed" && <Badge tone={STATE_TONES[state]}>{state}</Badge>}
      {gaps.length > 0 && (
        <Badge tone="bad" title={gaps.join("\n")}>
          capture gap
        </Badge>
      )}
    </>
  );
}

export function dollars(cost: number | null): string {
  if (cost === null) return "no price";
  return cost.toLocaleString("en", { style: "currency", currency: "USD", maximumFractionDigits: cost < 0.1 ? 3 : 2 });
}
