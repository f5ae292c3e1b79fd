import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, editDistance, nearestNames, searchTerms } from "../src/index.js";

const finds = (query, text) => {
  const terms = new Set(analyze(text).map((token) => token.text));
  const wanted = searchTerms(query);
  return wanted.length > 0 && terms.has(wanted[0]);
};

test.each([
  ["frozen?", "The release is frozen."],
  ["freeze", "The release is frozen."],
  ["deploying", "One deployment a day"],
  ["anonymize", "We anonymised it"],
  ["colors", "The colour is red"],
  ["handoff", "see project.handoff"],
  ["slotTaken", "code SLOT_TAKEN"],
  ["taken", "code SLOT_TAKEN"],
  ["github", "on GitHub"],
  ["api", "two APIs"],
  ["adr016", "ADR-016"],
  ["a.ts", "in `src/a.ts`"],
  ["user_events", "db/user_events.sql"],
  ["rollback", "a roll-back plan"],
  ["don't", "We don’t retry"],
  ["clinic", "the clinic's zone"],
  ["cafe", "the café"],
  ["API", "ＡＰＩ配置"],
  ["部署", "每周二部署到生产"],
  ["灯", "红灯闪烁"],
  ["デプロイ", "本番にデプロイする"],
  ["배포", "배포는 화요일"],
  ["сервер", "Сервер упал"],
  ["C++", "written in C++."],
])("%s is found in %s", (query, text) => expect(finds(query, text)).toBe(true));

test.each([
  ["ADR-016", "ADR-017"],
  ["C++", "written in C#"],
  ["src/a.ts", "src/b.ts"],
])("%s as a whole is not found in %s", (query, text) => expect(finds(query, text)).toBe(false));

test("function words are dropped unless they are all there is", () => {
  expect(searchTerms("Why is the release frozen?")).toEqual(["releas", "freez"]);
  expect(searchTerms("who is it")).toEqual(["who", "is", "it"]);
  expect(searchTerms('"(*)" -- ?')).toEqual([]);
});

test("the fast path for plain words gives the same terms as the general one", () => {
  const word = fc.stringMatching(/^[A-Za-z0-9_.,:/?-]{1,12}$/);
  const terms = (text) => analyze(text).map((token) => token.text);
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(terms(words.join(" "))).toEqual(terms(`(${words.join(")(")})`));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("any text gives non-empty terms in order", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      const tokens = analyze(text);
      expect(tokens.every((token, at) => token.text && token.start >= (tokens[at - 1]?.start ?? 0))).toBe(true);
    }),
    { seed: 2, numRuns: 500 },
  );
});

test("a swap is one edit, and far words are ruled out", () => {
  expect(editDistance("remidner", "reminder", 1)).toBe(1);
  expect(editDistance("kitten", "sitting", 3)).toBe(3);
  expect(editDistance("kitten", "sitting", 2)).toBe(Infinity);
});

test("near names cover slips, case and a missing prefix", () => {
  const names = ["project.handoff", "project.overview", "ops.deploy"];
  for (const typed of ["project.handof", "Project.Handoff", "handoff", "work.handoff"]) {
    expect(nearestNames(typed, names)).toEqual(["project.handoff"]);
  }
  expect(nearestNames("billing", names)).toEqual([]);
});
