// A small made-up shop and the sessions of its agents, for the tests and the screenshots.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LogWriter, streamOf } from "@turnal/event-log";
import { Recorder } from "@turnal/recorder";
import { createWorkspace, type Workspace } from "@turnal/workspace";
import { cli } from "./servers.js";

type AgentEvent = Parameters<Recorder["record"]>[0]["events"][number];
export interface Agent {
  sessionId: string;
  adapter: string;
  model: string;
}

export const CLAUDE: Agent = {
  sessionId: "7f2a91c4-5be0-4d1a-9c37-0e6b2f8a4d15",
  adapter: "claude-code",
  model: "claude-sonnet-4-5",
};
const CODEX: Agent = { sessionId: "019b3e77-20c8-7a41-b6d2-93f1c07e5a69", adapter: "codex", model: "gpt-5-codex" };
const OPUS: Agent = {
  sessionId: "c41d08be-97a3-4f62-8e15-6a2d7b90f3c2",
  adapter: "claude-code",
  model: "claude-opus-4-5",
};

const FILES = {
  "README.md": "# Larder\n\nA grocery shop's cart, checkout and payments.\n",
  "src/cart/totals.ts": `import type { Cart } from "./cart.js";

export function totalOf(cart: Cart): number {
  const sum = cart.items.reduce((total, item) => total + item.price * item.quantity, 0);
  return sum * (1 + cart.taxRate);
}
`,
  "src/payments/charge.ts": `import { gateway } from "./gateway.js";
import type { Order, Receipt } from "../orders/model.js";

const TIMEOUT_MS = 5_000;

/** Charges the customer's saved card for an order. */
export async function charge(order: Order): Promise<Receipt> {
  const response = await gateway.post("/charges", {
    amount: order.total,
    currency: order.currency,
    timeout: TIMEOUT_MS,
  });
  if (!response.ok) throw new Error("Payment failed");
  return { orderId: order.id, chargeId: response.body.id };
}
`,
  "src/payments/gateway.ts": 'export const gateway = createClient({ baseUrl: "/gateway/v2" });\n',
};

const RETRY = `import { setTimeout as sleep } from "node:timers/promises";

/** Tries again after a timeout, waiting twice as long each time. */
export async function withRetry<T>(call: () => Promise<T>, attempts = 3): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (attempt === attempts || !isTimeout(error)) throw error;
      await sleep(200 * 2 ** attempt);
    }
  }
}
`;

/** Records through the library, on a clock of its own. */
export class Demo {
  readonly root: string;
  readonly workspace: Workspace;
  recorder: Recorder;
  agent: Agent = CLAUDE;
  #time = Date.now();
  #calls = 0;

  constructor(root: string, files: Record<string, string> = FILES) {
    this.root = root;
    for (const [path, text] of Object.entries(files)) this.write(path, text);
    this.workspace = createWorkspace(root);
    this.recorder = new Recorder(this.workspace);
  }

  write(path: string, text: string | Uint8Array): void {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), text);
  }

  async send(...events: AgentEvent[]): Promise<void> {
    const { sessionId, adapter, model } = this.agent;
    this.#time = Math.min(this.#time + 7000, Date.now());
    await this.recorder.record({ sessionId, model, events }, { adapter, time: new Date(this.#time) });
  }

  async prompt(minutesAgo: number, text: string, problem?: string): Promise<void> {
    this.#time = Date.now() - minutesAgo * 60_000;
    await this.send({ type: "prompt", text });
    if (problem) await this.send({ type: "intent", problem, scope: ["src", "test", "README.md"] });
  }

  async tool(
    toolName: string,
    summary: string,
    { output = "ok", isError = false, effect = (): void => {} } = {},
  ): Promise<void> {
    const tool = { toolName, toolUseId: `call-${++this.#calls}`, mayWrite: !["Read", "Grep"].includes(toolName) };
    await this.send({
      type: "tool.call",
      ...tool,
      summary,
      input: toolName === "Bash" ? { command: summary } : { file_path: summary },
    });
    effect();
    await this.send({ type: "tool.result", ...tool, output, isError });
  }

  create(path: string, text: string | Uint8Array): Promise<void> {
    return this.tool("Write", join(this.root, path), { effect: () => this.write(path, text) });
  }

  edit(path: string, ...changes: [from: string, to: string][]): Promise<void> {
    const edited = changes.reduce(
      (text, [from, to]) => text.replace(from, () => to),
      readFileSync(join(this.root, path), "utf8"),
    );
    return this.tool("Edit", join(this.root, path), { effect: () => this.write(path, edited) });
  }

  finish(text: string): Promise<void> {
    return this.send({ type: "reply", text }, { type: "turn.finish", outcome: "completed" });
  }

  /** Flushes what was recorded. More may be recorded afterwards. */
  async close(): Promise<void> {
    await this.recorder.close();
    this.recorder = new Recorder(this.workspace);
  }

  /** Logs model requests as the transcript reader does. */
  logUsage({ sessionId, adapter, model }: Agent, times: number[]): void {
    const writer = new LogWriter(streamOf(this.workspace.layout.log, this.workspace.identity.worktree_id, sessionId));
    const requests = times.map((time, at) => ({
      id: `${sessionId}-${at}`,
      time: new Date(time).toISOString(),
      input: 900 + ((at * 37) % 2100),
      cache_read: 21_000 + ((at * 911) % 30_000),
      cache_write: adapter === "codex" ? 0 : 2400,
      cache_write_1h: 0,
      output: 300 + ((at * 53) % 900),
      reasoning: 0,
    }));
    writer.append([{ type: "usage", adapter, time: new Date(this.#time).toISOString(), payload: { model, requests } }]);
  }
}

export async function recordDemo(root: string): Promise<Demo> {
  const demo = new Demo(root);
  const charge = "src/payments/charge.ts";
  demo.agent = OPUS;
  await demo.prompt(
    1560,
    "Cart totals are sometimes a cent off. Find out why and fix it.",
    "Tax is applied in floating point and never rounded",
  );
  await demo.tool("Grep", "taxRate");
  await demo.edit("src/cart/totals.ts", ["sum * (1 + cart.taxRate)", "sum + Math.round(sum * cart.taxRate)"]);
  await demo.finish("Tax is now rounded once, to whole cents.");
  await demo.prompt(1530, "Does anything else multiply money by a float?");
  await demo.tool("Grep", "price \\*");
  await demo.finish("No. Discounts already use whole cents.");
  demo.agent = CLAUDE;
  await demo.prompt(
    190,
    "Declined cards only say “Payment failed”. Show the gateway's reason.",
    "The decline code is dropped before it reaches checkout",
  );
  await demo.create(
    "src/payments/errors.ts",
    'export class Declined extends Error {\n  override name = "Declined";\n}\n',
  );
  await demo.edit(
    charge,
    ['new Error("Payment failed")', "new Declined(response.body.declineCode)"],
    ["import { gateway }", 'import { Declined } from "./errors.js";\nimport { gateway }'],
  );
  await demo.finish("A decline now carries its code.");
  await demo.prompt(
    95,
    "Retry charges that time out, and make sure nobody is charged twice",
    "A gateway timeout fails the order although the charge may have gone through",
  );
  await demo.tool("Read", join(root, charge));
  await demo.create("src/payments/retry.ts", RETRY);
  await demo.edit(
    charge,
    ["import type { Order", 'import { withRetry } from "./retry.js";\nimport type { Order'],
    ["5_000", "8_000"],
    ["await gateway.post(", "await withRetry(() => gateway.post("],
    ["  });", "  }));"],
  );
  await demo.tool("Bash", "npm test -- payments", {
    isError: true,
    output: "FAIL charges once when the first try times out\n  expected 1 charge, got 2",
  });
  await demo.edit(charge, [
    "    timeout:",
    "    // The gateway drops a repeat that has the same key.\n    idempotencyKey: order.id,\n    timeout:",
  ]);
  await demo.tool("Bash", "npm test -- payments", { output: "14 passed" });
  await demo.finish(
    "Charges now retry on a timeout, **up to three times**.\n\n- Each try sends the order's id as `idempotencyKey`, so the gateway drops a repeat.\n- Declines are not retried.\n\nAll 14 payment tests pass.",
  );
  demo.agent = CODEX;
  await demo.prompt(48, "Document how to run the payment tests", "The README does not mention the gateway mock");
  await demo.edit("README.md", [
    "payments.\n",
    "payments.\n\n## Tests\n\n`npm test -- payments` starts a mock of the gateway.\n",
  ]);
  await demo.finish("The README has a Tests section now.");
  await demo.prompt(31, "Move the gateway client to v3");
  await demo.tool("Read", join(root, "src/payments/gateway.ts"));
  await demo.send({ type: "turn.finish", outcome: "interrupted" });
  demo.agent = CLAUDE;
  await demo.prompt(
    2,
    "Add jitter to the backoff, so that retries don't arrive together",
    "Every client retries at the same instant after an outage",
  );
  await demo.edit("src/payments/retry.ts", ["2 ** attempt", "2 ** attempt * (0.5 + Math.random())"]);
  await demo.send({
    type: "tool.call",
    toolName: "Bash",
    toolUseId: "running",
    mayWrite: false,
    summary: "npm test -- retry",
    input: { command: "npm test -- retry" },
  });
  await demo.close();
  for (const [rank, agent] of [CLAUDE, CODEX, OPUS].entries()) {
    const perDay = (day: number): number =>
      day % 7 >= 5 ? 0 : Math.round((20 + ((day * (17 + rank * 6)) % 53)) / (1 + rank));
    demo.logUsage(
      agent,
      Array.from({ length: 30 }, (_, day) => Array<number>(perDay(day)).fill(Date.now() - day * 86_400_000)).flat(),
    );
  }
  return demo;
}

/** Tries the turn about retries twice more, with two scripts for agents. The first attempt fails its check. */
export function forkDemo(demo: Demo): void {
  const check = ["-c", "grep -q idempotencyKey src/payments/charge.ts || ! echo 'expected 1 charge, got 2'"];
  writeFileSync(
    demo.workspace.layout.config,
    `version = 1\n[[verify]]\nname = "tests"\ncommand = "sh"\nargs = ${JSON.stringify(check)}\ntimeout = "1m"\n`,
  );
  for (const edit of ["s/5_000/30_000/", "s/    timeout:/    idempotencyKey: order.id, timeout:/"]) {
    const script = `sed '${edit}' src/payments/charge.ts > next && mv next src/payments/charge.ts`;
    cli("turnal", demo.root, ["fork", "claude-7f2a:2", "--", "sh", "-c", script], { mayFail: true });
  }
}
