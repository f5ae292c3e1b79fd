import fc from "fast-check";
import { expect, test } from "vitest";
import { markdownLines, parseMetadata, revisionOf } from "../src/index.js";

test.each([
  ["", "e3b0c44298fc1c14"],
  ["# Handoff\n\nStatus: current\n", "1f99b2b29eb5558b"],
  ["# Handoff\r\n\r\nStatus: current\r\n", "98fedebcd81b454c"],
  ["当前性：current", "f1a091970a5fd2cf"],
])("the revision of %j is %s", (body, revision) => expect(revisionOf(body)).toBe(revision));

test("every key is returned, from English or Chinese labels", () => {
  const expected = {
    purpose: "p",
    search_hints: "h",
    summary: "s",
    verified: "v",
    status: "historical",
    authority: "a",
    type: "flow",
    freshness: "steady",
  };
  expect(
    parseMetadata(
      "TYPE: Flow\nPurpose : p\nsearch hints: h\nSummary: s\nVerified: v\nStatus: Historical\nAuthority: a\nFreshness: steady",
    ),
  ).toEqual(expected);
  expect(
    parseMetadata(
      "类型：flow\n用途：p\n适合检索：h\n一句话概括：s\n最后核验：v\n当前性：historical\n权威范围: a\n时效性：steady",
    ),
  ).toEqual(expected);
  expect(Object.values(parseMetadata("")).join("|")).toBe("||||current|||");
});

test.each([
  [
    "M8: a # in the summary, a full-width colon and CRLF",
    "Summary：Fixes #12 in C#\r\nStatus: stale\r\n",
    { summary: "Fixes #12 in C#", status: "stale" },
  ],
  [
    "M8: code that looks like metadata",
    "```yaml\nStatus: historical\n```\n~~~~\n~~~\nPurpose: no\n~~~~\nText.",
    { status: "current", purpose: "", summary: "Text." },
  ],
  [
    "bold and bulleted labels",
    "**Purpose:** a\n- **Authority**: b\n* Summary: c\n**Status: stale**",
    { purpose: "a", authority: "b", summary: "c", status: "stale" },
  ],
  ["the fallback summary", "# T\n\nType: flow\nFreshness: steady\n---\nFirst words.", { summary: "First words." }],
  [
    "an appended status and date",
    "Status: current\nVerified: 2026-01-01\n\nText.\n\nStatus: blocked\nVerified: 2026-02-02",
    { status: "blocked", verified: "2026-02-02" },
  ],
  ["a known status after prose", "Status: current\n\nReplaced by v2.\nStatus: historical", { status: "historical" }],
  [
    "the status of something else",
    "Status: current\n\n## Ticket\n\nStatus: open\n\nThe reply has\nStatus: 404\n\n- Status: stale",
    { status: "current" },
  ],
  ["a list of fields", "# API\n\n## Fields\n\n- Type: string\n- Status: required", { type: "", status: "current" }],
  ["no-break spaces", "Search\u00a0hints:\u00a0a", { search_hints: "a" }],
  ["a repeated purpose", "Purpose:\nPurpose: second", { purpose: "" }],
])("%s", (_name, body, expected) => expect(parseMetadata(body)).toMatchObject(expected));

test("a non-empty key on the Stage overrides the body", () => {
  expect(parseMetadata("Status: stale\nPurpose: p", { status: "Generated", purpose: "" })).toMatchObject({
    status: "generated",
    purpose: "p",
  });
});

test("lines keep their places in any text", () => {
  const piece = fc.constantFrom("\n", "\r\n", "\r", "# ", "```", "Status: ", "**", "- ", "x", "界", " ");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const body = pieces.join("");
      for (const { text, start } of markdownLines(body)) expect(body.startsWith(text, start)).toBe(true);
      expect(parseMetadata(body)).toEqual(parseMetadata(body.replace(/\r\n?/g, "\n")));
    }),
    { seed: 3, numRuns: 500 },
  );
});
