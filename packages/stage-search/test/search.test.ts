import { Snapshot } from "@turritopsis/stage-store";
import fc from "fast-check";
import { expect, test } from "vitest";
import { StageSearch } from "../src/index.js";

const storeOf = (stages, previous) => {
  const list = Object.entries(stages).map(([id, stage]) => ({
    id,
    title: "Page",
    ...(typeof stage === "string" ? { body: stage } : stage),
  }));
  return new Snapshot(
    { title: "Atlas", currents: [{ id: "c", name: "Main", stages: list }, { id: "other" }] },
    previous,
  );
};
const search = (stages, query, options = {}) => new StageSearch().search(storeOf(stages), { query, ...options });
const ids = (...args) => search(...args).results.map((result) => result.stage_id);

const PROJECT = {
  cn: "每周二部署到生产环境。",
  api: "修改API配置之前先通知。",
  adr16: "See ADR-016 for the queue.",
  adr17: "See ADR-017 and src/b.ts.",
  path: "The entry is `src/a.ts`.",
  rule: "We don't retry payments.",
  freeze: "The release is frozen.",
  work: "Type: handoff\n\nHalf of the waitlist exists.",
  about: "Type: orientation\n\nBookings for clinics.",
  signin: "Staff authenticate by magic link.",
  blank: " \n",
};

test.each([
  ["部署", "cn"],
  ["API配置", "api"],
  ["ADR-016", "adr16"],
  ["src/a.ts", "path"],
  ["don't", "rule"],
  ["Why is the release frozen?", "freeze"],
  ['"frozen" AND (zebra* OR -x) [', "freeze"],
  ["watilist", "work"],
  ["awitlist", "work"],
  ["aitlists", "work"],
  ["how do people log in", "signin"],
  ["where did we leave off?", "work"],
  ["What is Atlas?", "about"],
])("M7: %s finds %s", (query, id) => expect(ids(PROJECT, query)[0]).toBe(id));

test("nothing is found for absent words, blank Stages or another Current", () => {
  expect(ids(PROJECT, "what is the zebra?")).toEqual([]);
  expect(ids(PROJECT, "blank")).toEqual([]);
  expect(ids(PROJECT, "frozen", { current: "other" })).toEqual([]);
  expect(ids({ a: "Error 21610." }, "21611")).toEqual([]);
});

test("a Stage is found by its id", () => {
  expect(
    ids({ "c.pay": "Cards.", "c.map": "Search hints: c.pay pay\n\nSee c.pay, c.pay and c.pay." }, "c.pay")[0],
  ).toBe("c.pay");
});

test("fields rank in the documented order", () => {
  const stages = {
    body: "Summary: x\n\nzebra",
    purpose: "Purpose: zebra",
    summary: "Summary: zebra",
    authority: "Authority: zebra",
    title: { title: "zebra", body: "x" },
    hints: "Search hints: zebra",
    zebra: "x",
  };
  expect(ids(stages, "zebras")).toEqual(Object.keys(stages).reverse());
});

test("a rare word outweighs a common one", () => {
  expect(ids({ a: "lion", b: "lion", c: "lion", d: "zebra" }, "lion zebra")[0]).toBe("d");
});

test("current Stages lead, unless the question is about the past or names what only the past has", () => {
  const stages = {
    now: "Search hints: deploy\n\nApprove the job.",
    old: "Status: historical\nSearch hints: deploy production\n\nTo deploy to production, push. It ended in H12_TIMEOUT.",
  };
  expect(ids(stages, "How do I deploy to production?")).toEqual(["now", "old"]);
  expect(ids(stages, "How did we deploy to production originally?")).toEqual(["old", "now"]);
  expect(ids(stages, "deploy H12_TIMEOUT")[0]).toBe("old");
  expect(search(stages, "deploy").results[1].status).toBe("historical");
});

test("a result explains its score, and its snippet shows the answering sentence", () => {
  const body = `Search hints: reminders\n\n${"Filler text. ".repeat(40)}Quiet hours hold reminders until morning.`;
  const [{ score, matched, snippet }] = search({ a: body, b: "x" }, "remidners morning").results;
  expect(matched.reduce((sum, match) => sum + match.score, 0)).toBeCloseTo(score, 1);
  expect(matched).toContainEqual({
    field: "search_hints",
    score: expect.any(Number),
    terms: ["remidners → reminders"],
  });
  expect(snippet).toBe("...Quiet hours hold reminders until morning.");
});

test("exact mode gives lines with their heading and context", () => {
  const stages = { a: "top a.b\r\n## Steps\r\n```\r\n# not a heading\r\nrun A.B\r\n```\r\n", b: "axb" };
  expect(search(stages, "a.b", { match: "exact", context: 1 }).results).toMatchObject([
    { stage_id: "a", line: 1, heading: "start" },
    {
      line: 5,
      heading: "Steps",
      context: [
        { line: 4, text: "# not a heading", match: false },
        { line: 5, text: "run A.B", match: true },
        { line: 6, text: "```", match: false },
      ],
    },
  ]);
  expect(search(stages, "A.B", { match: "exact", caseSensitive: true }).count).toBe(1);
  expect(search(stages, "a", { match: "exact", stageId: "b" }).count).toBe(1);
  expect(search(PROJECT, "a", { match: "exact", stageId: "freez" })).toMatchObject({
    count: 0,
    note: "Unknown stage: freez. Did you mean freeze?",
  });
});

test("M6: limits are clamped, and a long line is cut around its match", () => {
  const many = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`s${at}`, "word"]));
  expect([0, 99].map((limit) => search(many, "word", { limit }).count)).toEqual([1, 20]);
  expect(search(many, "word", { match: "exact", limit: 99 })).toMatchObject({ count: 30, truncated: true });
  const { text } = search({ a: `${"x".repeat(1e5)}needle${"y".repeat(1e5)}` }, "needle", { match: "exact" }).results[0]
    .context[0];
  expect(text).toMatch(/^\.\.\.x{250}needley{744}\.\.\.$/);
});

test.each([
  [" ", {}, /query is empty/],
  ["x".repeat(4001), {}, /limit of 4000/],
  ["x", { stageId: "cn" }, /Only an exact search/],
  ["x", { current: "nope" }, /Unknown current: nope/],
])("bad request %#", (query, options, message) => expect(() => search(PROJECT, query, options)).toThrow(message));

test("M7: an index that followed edits answers as a new one does", () => {
  const text = fc
    .array(
      fc.constantFrom("deploy", "release", "zebra", "部署", "roll back", "\nSearch hints:", "\nStatus: historical\n"),
    )
    .map((words) => words.join(" "));
  fc.assert(
    fc.property(
      fc.array(fc.dictionary(fc.constantFrom("a", "b", "c", "d"), text), { maxLength: 5 }),
      text,
      (states, words) => {
        const follower = new StageSearch();
        let snapshot: Snapshot | undefined;
        for (const stages of states) {
          snapshot = storeOf(stages, snapshot);
          const query = `zebra ${words}`;
          expect(follower.search(snapshot, { query })).toEqual(search(stages, query));
        }
      },
    ),
    { seed: 7, numRuns: 150 },
  );
});

test("any query gives finite scores in order", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      const scores = search(PROJECT, `frozen ${text}`).results.map((result) => result.score);
      expect(scores).toEqual(scores.filter(Number.isFinite).sort((a, b) => b - a));
    }),
    { seed: 8, numRuns: 100 },
  );
});
