import { createHash } from "node:crypto";
import { sessionBriefing } from "@turritopsis/stage-maintenance";
import { getEncoding } from "js-tiktoken";
import { expect, test } from "vitest";
import { page, project } from "./scene.js";

const tokenizer = getEncoding("o200k_base");
const noise = (encoding) =>
  Array.from({ length: 400 }, (_, at) => createHash("sha256").update(`${at}`).digest(encoding)).join(" ");

test.each([
  ["English", "The release is frozen until the hardware regression passes. ".repeat(500)],
  ["Chinese", "发布已冻结，等待硬件回归测试通过。".repeat(500)],
  ["emoji", "🧑‍🔬🪼 ".repeat(2000)],
  ["hex", noise("hex")],
  ["base64", noise("base64")],
])("M9: a briefing in %s has all three parts within 1,500 tokens", (_, text) => {
  const boundaries = Array.from({ length: 100 }, (_, at) => [
    `p.limit${at}`,
    page(text.slice(0, 200), "2020-01-01", "Type: boundary\n"),
  ]);
  const briefing = sessionBriefing(project({ "p.handoff": text, ...Object.fromEntries(boundaries) }).store);
  expect(tokenizer.encode(briefing).length).toBeLessThanOrEqual(1500);
  expect(briefing).toMatch(
    /Handoff \(p.handoff\):\n.{50}[\s\S]*Boundaries:\n- p.limit0[\s\S]*Stale.*\n- p.limit0: verified 2020/,
  );
});
