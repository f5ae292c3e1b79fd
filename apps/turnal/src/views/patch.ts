import { once } from "node:events";
import { text } from "node:stream/consumers";
import { type Style, styled } from "../terminal/output.js";
import { page } from "../terminal/pager.js";

/** A pipe gets the patch byte for byte, so that `git apply` takes it. A terminal gets it coloured and inert. */
export async function printPatch(patch: AsyncIterable<Buffer>, pager: boolean): Promise<void> {
  if (!process.stdout.isTTY) {
    for await (const chunk of patch) if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
    return;
  }
  let inHeader = false;
  const styleOf = (line: string): Style | undefined => {
    if (line.startsWith("diff --git ") || line.startsWith("@@")) inHeader = line[0] === "d";
    if (inHeader) return "bold";
    return ({ "@": "cyan", "+": "green", "-": "red" } as const)[line.charAt(0)];
  };
  const lines = (await text(patch)).split(/\r?\n/).slice(0, -1);
  await page(
    lines.map((line) => styled(styleOf(line), line)),
    pager,
  );
}
