import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** Without these, Chromium calls its maker's servers on every start. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const NO_BROWSER = "No Chromium was found on the PATH or in CHROMIUM_PATH";

export const BROWSER_PATH: string | undefined = [
  process.env.CHROMIUM_PATH ?? "",
  ...(process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
].find((path) => existsSync(path));

export function launchBrowser(): Promise<Browser> {
  if (!BROWSER_PATH) throw new Error(`${NO_BROWSER}.`);
  return chromium.launch({ executablePath: BROWSER_PATH, args: FLAGS });
}
