// Both apps, as built, in one real browser.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { scratchDir } from "@tooling/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BROWSER_PATH, launchBrowser, NO_BROWSER } from "../src/browser.js";
import { Demo, forkDemo, recordDemo } from "../src/demo-project.js";
import { writeDemoStore } from "../src/demo-store.js";
import { cli, startViewer } from "../src/servers.js";

const MARKUP = '<img src="/probe.png" onerror="document.title=1"> <script>document.title=1</script>';

if (!BROWSER_PATH) process.stderr.write(`Skipped the browser tests of Prism and the Project Map. ${NO_BROWSER}.\n`);

describe.skipIf(!BROWSER_PATH)("in a browser", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** The test fails on any script error, refusal by the content policy, or request to another origin. */
  async function open(program, root) {
    const viewer = await startViewer(program, root);
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    const problems = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => problems.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy|TrustedHTML/.test(message.text()) && problems.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        (!request.url().startsWith("http://127.0.0.1:") || request.url().includes("probe")) &&
        problems.push(request.url()),
    );
    onTestFinished(async () => {
      await Promise.all([page.close(), viewer.stop()]);
      expect(problems).toEqual([]);
    });
    await page.goto(viewer.address);
    const see = (text) => page.getByText(text).first().waitFor();
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    return { viewer, page, see, press };
  }

  test("Prism follows an agent live, and shows a turn, one action, blame, search and usage", async () => {
    const demo = await recordDemo(scratchDir());
    const { page, see, press } = await open("turnal", demo.root);
    await see("npm test -- retry");
    expect(page.url()).not.toContain("key=");
    await demo.finish("Done.");
    await demo.prompt(0, MARKUP);
    await demo.create("big.txt", Array.from({ length: 2500 }, (_, at) => `row ${at + 1}\n`).join(""));
    await demo.finish(`${MARKUP} ![x](/probe.png)`);
    await demo.close();
    await see("+2,500");
    await page.keyboard.press("j");
    await page.keyboard.press("Enter");
    await see("A large patch: lines 1–1,000 of 2,500");
    expect(await page.locator("h1").textContent()).toBe(MARKUP);
    expect(await page.locator("main img, main script").count()).toBe(0);
    await page.getByRole("button", { name: "Next", exact: true }).first().click();
    await see("row 1001");

    await page.keyboard.press("[");
    await see("Every client retries");
    await page.keyboard.press("[");
    await page.locator(".added .hljs-keyword").first().waitFor();
    await page.getByRole("button", { name: "Bash npm test" }).first().click();
    await see("expected 1 charge, got 2");
    await press("+2");
    await page.keyboard.press("s");
    await page.reload();
    await page.locator(".diff.split").waitFor();
    expect(await page.locator(".line.added").allTextContents()).toEqual([
      "    // The gateway drops a repeat that has the same key.",
      "    idempotencyKey: order.id,",
    ]);

    await page.getByRole("link", { name: "Blame this file" }).click();
    const block = page.locator(".blame", { hasText: "idempotencyKey" });
    expect(await block.locator(".origin").textContent()).toMatch(/claude-7f2a:2.*A gateway timeout fails the order/);
    await page.keyboard.press("/");
    await page.getByRole("searchbox").fill("rounded");
    await page.getByRole("link", { name: /Cart totals are sometimes/ }).waitFor();
    await page.getByRole("link", { name: "Usage" }).click();
    await page.getByRole("cell", { name: "gpt-5-codex" }).waitFor();
    const { totals } = JSON.parse(cli("turnal", demo.root, ["usage", "--json"]));
    expect(await page.locator(".tiles").textContent()).toContain(`$${totals.cost_usd.toFixed(2)}`);
  });

  test("Prism previews a revert whose command works, compares a Case, and keeps the list of projects", async () => {
    const demo = await recordDemo(scratchDir());
    const { viewer, page, see, press } = await open("turnal", demo.root);
    await page.getByRole("link", { name: /Document how to run/ }).click();
    await press("Revert…");
    await page.locator("dialog .line.removed", { hasText: "## Tests" }).waitFor();
    const readme = () => readFileSync(join(demo.root, "README.md"), "utf8");
    expect(readme()).toContain("## Tests");
    cli("turnal", demo.root, (await page.locator("dialog .command code").textContent()).split(" ").slice(1));
    expect(readme()).not.toContain("## Tests");
    await page.keyboard.press("Escape");

    forkDemo(demo);
    await page.getByRole("link", { name: "Cases" }).click();
    await page.getByRole("link", { name: /2 attempts/ }).click();
    await press("Attempt 2");
    await page.getByLabel("Compared with").selectOption({ label: "Attempt 1" });
    await page.locator(".line.removed", { hasText: "30_000" }).waitFor();
    expect(await page.getByRole("row", { name: "Check: tests" }).textContent()).toBe("Check: testsfailedpassed");

    const other = new Demo(join(scratchDir(), "second"));
    await page.goto(viewer.origin);
    await press("Remove second from the list");
    await press("Remove");
    await page.getByText(other.root).waitFor({ state: "detached" });
    await page.getByRole("textbox").fill(` "${other.root}" `);
    await press("Add project");
    await page.getByText(other.root).first().click();
    await see("No turns yet");

    await page.context().clearCookies();
    await page.reload();
    await see("This tab needs a key");
  });

  test("the Project Map's editor keeps typing through a reload and a conflict, and history restores", async () => {
    const root = scratchDir();
    const store = await writeDemoStore(root);
    const body = () => store.read().stage("flow.charging").body;
    const original = body();
    const { page, see, press } = await open("turritopsis", root);
    await page.getByRole("link", { name: "Charging a card" }).click();
    await page.getByRole("table").waitFor();
    await page.keyboard.press("e");
    const editor = page.getByRole("textbox", { name: "Markdown" });
    const typed = `${original}\nMy **own** words. ${MARKUP} ![x](/probe.png) [a](javascript:alert(1))\n`;
    await editor.fill(typed);
    await page.locator(".prose strong", { hasText: "own" }).waitFor();
    expect(await page.locator(".prose :is(img, script, a)").count()).toBe(0);

    await store.update({
      stageId: "flow.charging",
      body: original.replace("three times", "four times"),
      actor: "codex",
    });
    await see("changed by codex while you were editing");
    await page.reload();
    await page.locator(".line.added", { hasText: "four times" }).waitFor();
    expect(await editor.inputValue()).toBe(typed);
    await press("Merge both into my text");
    await page.keyboard.press("Control+s");
    await see("by human-web-ui");
    expect(body()).toBe(typed.replace("three times", "four times"));

    await page.locator("main").getByRole("link", { name: "History" }).click();
    await page.getByRole("link", { name: /codex/ }).first().click();
    await press("Restore the text before…");
    await press("Restore");
    await page.getByRole("link", { name: "Edit" }).waitFor();
    expect(body()).toBe(original);
  });

  test("the Project Map shows staleness, search reasons and proposals, and no other page can use it", async () => {
    const root = scratchDir();
    const store = await writeDemoStore(root);
    const { viewer, page, see, press } = await open("turritopsis", root);
    await store.update({ stageId: "project.handoff", body: "Type: handoff\nSummary: The keys have arrived.\n" });
    await see("The keys have arrived.");
    await page.getByRole("link", { name: "Cart totals and tax stale" }).click();
    await see("Cited files have changed: src/cart/totals.ts");
    await page.keyboard.type("ga");
    await page.getByRole("row", { name: /card data Card data Bounds/ }).waitFor();
    await page.keyboard.press("/");
    await page.getByRole("searchbox", { name: /question/ }).fill("canary");
    await page.locator(".reason-chip", { hasText: "summary canary" }).waitFor();

    const rejected = join(root, ".turritopsis/proposals/idea.json");
    writeFileSync(rejected, '{"notice":"An idea"}');
    await page.getByRole("link", { name: "Proposals" }).click();
    await page.getByRole("link", { name: "An idea" }).click();
    await press("Reject");
    await see("This proposal was rejected.");
    await page.goBack();
    await page.getByRole("link", { name: "Drift report" }).click();
    await press("Apply 1 change");
    await see("This proposal was applied.");
    expect(store.read().stage("manual.release").body).toContain("thirty minutes");

    const neighbour = createServer((_, response) => response.end("Another local page")).listen(0, "127.0.0.1");
    onTestFinished(() => void neighbour.close());
    await once(neighbour, "listening");
    await page.goto(`http://127.0.0.1:${neighbour.address().port}`);
    const before = store.read();
    const outcomes = await page.evaluate(async (api) => {
      const calls = [
        fetch(`${api}/project`),
        fetch(`${api}/stages/flow.charging`, {
          method: "PUT",
          body: '{"body":"x"}',
          headers: { "Content-Type": "application/json" },
        }),
      ];
      return (await Promise.allSettled(calls)).map(({ status }) => status);
    }, `${viewer.origin}/api`);
    expect(outcomes).toEqual(["rejected", "rejected"]);
    expect(store.read()).toBe(before);
  });
});
