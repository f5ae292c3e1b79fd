// The made-up shop's knowledge, for the tests and the screenshots.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StageStore } from "@turritopsis/stage-store";

type Entry = [name: string, title: string, summary: string, status?: string];

const CURRENTS: [id: string, name: string, blurb: string, ...stages: Entry[]][] = [
  [
    "project",
    "Project",
    "Where work stands, and where to start",
    [
      "handoff",
      "Handoff",
      "Charges retry safely. Next: jitter in the backoff, then gateway v3, which waits for sandbox keys.",
    ],
    ["overview", "What Larder is", "A grocery shop's cart, checkout and payments, as one service."],
    ["glossary", "Glossary", "An order is a cart that was paid for. A slot is a delivery window."],
  ],
  [
    "anatomy",
    "Anatomy",
    "The parts, and what each owns",
    ["services", "Services and workers", "One API process, and one worker for receipts and refunds."],
    ["data", "Orders and stock tables", "Postgres holds orders and stock. Money is in whole cents."],
    ["gateway", "Payment gateway client", "One client wraps the gateway's v2 API."],
    ["routes", "HTTP routes", "The routes of the API, listed from the code.", "generated"],
  ],
  [
    "flow",
    "Flow",
    "How a request moves through the shop",
    ["checkout", "Checkout", "Checkout reserves stock, charges the card and then books the slot."],
    ["charging", "Charging a card", "A charge is tried up to three times, under one idempotency key."],
    ["totals", "Cart totals and tax", "Tax is rounded once for each cart, in `src/cart/totals.ts`."],
    ["refunds", "Refunds", "Nobody has written down who may approve a partial refund.", "unresolved"],
  ],
  [
    "bounds",
    "Bounds",
    "What must never happen",
    ["cards", "Card data", "Card numbers never reach our servers or our logs."],
    ["money", "Money is whole cents", "No amount is ever stored or added as a float."],
    ["limits", "Gateway rate limits", "The gateway allows 25 charges a second."],
  ],
  [
    "manual",
    "Manual",
    "Running, testing and releasing",
    ["release", "Releasing", "Tag main, watch the canary for ten minutes, then promote."],
    ["tests", "Running the tests", "The payment tests start a mock of the gateway."],
    ["outage", "When the gateway is down", "Queue the orders, and retry their charges once it is back."],
  ],
  [
    "genesis",
    "Genesis",
    "Why things are as they are",
    ["postgres", "Why Postgres", "Reserving stock needs transactions."],
    [
      "double-charge",
      "The double charges of March",
      "A retry without an idempotency key charged 31 customers twice.",
      "historical",
    ],
    ["hosted-page", "The hosted payment page", "It was replaced by saved cards.", "historical"],
  ],
];

const CHARGING = `A timeout does not mean that the charge failed, so every try sends the **order's id** as its idempotency key.
The gateway drops a repeat.

| Gateway answer | We do |
|---|---|
| Timeout | Retry, up to three tries |
| Declined | Show the decline code, and never retry |

\`\`\`ts
const response = await withRetry(() => gateway.post("/charges", request));
\`\`\`

## Evidence

- \`src/payments/charge.ts\`
- \`src/payments/retry.ts\`

## Unknowns

- How long the gateway remembers a key.`;

export async function writeDemoStore(root: string): Promise<StageStore> {
  const today = new Date().toISOString().slice(0, 10);
  const bodyOf = ([name, title, summary, status = "current"]: Entry): string => {
    const type = name === "handoff" ? "handoff" : "flow";
    const verified = name === "limits" ? "2025-03-14" : today;
    const authority =
      name === "handoff"
        ? "current work and next steps"
        : title.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
    const knowledge = name === "charging" ? CHARGING : "Ask before you change this.";
    return `# ${title}\n\nType: ${type}\nPurpose: The one place for ${authority}\nSummary: ${summary}\nVerified: ${verified}\nStatus: ${status}\nAuthority: ${authority}\n\n## Knowledge\n\n${knowledge}\n`;
  };
  const folder = join(root, ".turritopsis");
  for (const path of [join(folder, "proposals"), join(root, "src/cart"), join(root, "src/payments")])
    mkdirSync(path, { recursive: true });
  for (const path of ["cart/totals.ts", "payments/charge.ts", "payments/retry.ts"])
    appendFileSync(join(root, "src", path), "");
  const currents = CURRENTS.map(([id, name, blurb]) => ({ id, name, blurb, stages: [] }));
  writeFileSync(
    join(folder, "stages.json"),
    JSON.stringify({ title: "Larder", subtitle: "A grocery shop's cart, checkout and payments", version: 1, currents }),
  );
  const store = new StageStore(join(folder, "stages.json"));
  await store.updateMany(
    CURRENTS.flatMap(([id, , , ...stages]) =>
      stages.map((entry) => ({
        stageId: `${id}.${entry[0]}`,
        body: bodyOf(entry),
        mode: "create" as const,
        actor: "claude",
        reason: "First survey",
      })),
    ),
  );
  const stage = store.read().stage("flow.charging");
  await store.update({
    stageId: stage.id,
    body: stage.body.replace("Retry, up to three tries", "Retry with backoff, up to three tries"),
    actor: "codex",
    reason: "Retries now back off",
  });
  appendFileSync(join(root, "src/cart/totals.ts"), "\nexport const FREE_DELIVERY_FROM = 4000;\n");
  const release = store.read().stage("manual.release");
  const patch = {
    stage_id: release.id,
    expected_revision: release.revision,
    body: release.body.replace("ten minutes", "thirty minutes"),
    reason: "The canary job now waits longer",
  };
  const stale = {
    stage_id: "flow.totals",
    title: "Cart totals and tax",
    reasons: [{ kind: "changed_files", evidence: ["src/cart/totals.ts"] }],
  };
  writeFileSync(
    join(folder, "proposals/maintain-20260102T080000Z.json"),
    JSON.stringify({ generated_at: new Date().toISOString(), patches: [patch], possible_stale_stages: [stale] }),
  );
  return store;
}
