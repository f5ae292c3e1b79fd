// `tsx tooling/viewers/src/screenshots.ts` renews the pictures in docs/images.
// With a folder as its argument, it puts every page there instead: light, dark and narrow.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launchBrowser } from "./browser.js";
import { CLAUDE, forkDemo, recordDemo } from "./demo-project.js";
import { writeDemoStore } from "./demo-store.js";
import { startViewer } from "./servers.js";

const LOOKS = {
  light: { colorScheme: "light", viewport: { width: 1360, height: 800 } },
  dark: { colorScheme: "dark", viewport: { width: 1360, height: 800 } },
  narrow: { colorScheme: "light", viewport: { width: 390, height: 800 } },
} as const;
const IN_DOCS = ["prism-turn-dark", "prism-timeline-light", "map-light", "map-editor-dark"];

const [everyPageIn] = process.argv.slice(2);
const output = everyPageIn ?? fileURLToPath(new URL("../../../docs/images", import.meta.url));
const home = realpathSync(mkdtempSync(join(tmpdir(), "demo-")));
for (const name of Object.keys(process.env)) if (/^(XDG_|TURNAL_|TURRITOPSIS_)/.test(name)) delete process.env[name];
process.env.HOME = home;
const root = join(home, "larder");
forkDemo(await recordDemo(root));
const store = await writeDemoStore(root);
const [prism, map, browser] = await Promise.all([
  startViewer("turnal", root),
  startViewer("turritopsis", root),
  launchBrowser(),
]);
try {
  const [project] = prism.address.split("#");
  const turn = `${project}/sessions/${CLAUDE.sessionId}/2`;
  const pages = {
    "prism-timeline": prism.address,
    "prism-projects": prism.origin,
    "prism-sessions": `${project}/sessions`,
    "prism-turn": turn,
    "prism-rollback": `${turn}?rollback=claude-7f2a:2:pre`,
    "prism-files": `${project}/blame`,
    "prism-blame": `${project}/blame?path=src/payments/charge.ts`,
    "prism-search": `${project}/search?q=gateway`,
    "prism-usage": `${project}/usage`,
    "prism-cases": `${project}/cases`,
    "prism-case": `${project}/cases`,
    map: map.origin,
    "map-current": `${map.origin}/currents/flow`,
    "map-stage": `${map.origin}/stages/flow.charging`,
    "map-stale": `${map.origin}/stages/flow.totals`,
    "map-editor": `${map.origin}/stages/flow.charging/edit`,
    "map-authority": `${map.origin}/authority`,
    "map-search": `${map.origin}/search?q=when do we retry a charge`,
    "map-proposals": `${map.origin}/proposals`,
    "map-proposal": `${map.origin}/proposals/maintain-20260102T080000Z.json`,
    "map-history": `${map.origin}/history`,
    "map-change": `${map.origin}/history/21`,
    "map-conflict": `${map.origin}/stages/bounds.money/edit`,
    "prism-split": turn,
  };
  mkdirSync(output, { recursive: true });
  for (const [look, options] of Object.entries(LOOKS)) {
    const page = await browser.newPage(options);
    page.on("pageerror", (error) => console.error(error));
    await page.goto(prism.address);
    await page.getByText("Retry charges").waitFor();
    for (const [name, address] of Object.entries(pages)) {
      if (!everyPageIn && !IN_DOCS.includes(`${name}-${look}`)) continue;
      await page.goto(address.split("#")[0] as string);
      if (name === "prism-case") await page.locator("[data-row]").click();
      if (name === "prism-split") await page.getByRole("button", { name: "Side by side" }).click();
      if (name === "map-conflict") {
        await page.locator("textarea").pressSequentially("Draft ");
        await store.update({ stageId: "bounds.money", mode: "append", body: `Seen in ${look}.`, actor: "codex" });
        await page.getByText("Their version").waitFor();
      }
      await page.locator("h1").first().waitFor({ timeout: 5000 });
      await page
        .locator(".loading")
        .first()
        .waitFor({ state: "detached", timeout: 2000 })
        .catch(() => {});
      await page.waitForTimeout(250);
      await page.screenshot({ path: join(output, `${name}-${look}.png`) });
    }
    await page.close();
  }
} finally {
  await Promise.all([prism.stop(), map.stop(), browser.close()]);
  rmSync(home, { recursive: true, force: true });
}
