import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@tooling/testing";
import { applySkeleton, briefProject, scanProject, validateSkeleton } from "@turritopsis/stage-scan";
import { openStore } from "@turritopsis/stage-store";
import fc from "fast-check";
import { expect, test } from "vitest";

const stage = (id, more = {}) => ({
  ...{ id, title: "Title", type: "flow", freshness: "steady", purpose: "Why", search_hints: "words", authority: id },
  ...{ evidence_paths: ["src/a.ts", "src/a.ts"], update_triggers: ["It changes."], ...more },
});
const current = (id, stages) => ({ id, name: "Name", blurb: "Blurb", stages });
const skeleton = (...currents) => ({
  classification_provenance: { source: "s", agent: "me", created_at: "now" },
  currents,
});
const placesOf = (input) => validateSkeleton(input, new Set(["src/a.ts"])).problems.map(({ place }) => place);

test("a skeleton needs a scan, becomes placeholders, and never replaces a store", async () => {
  const root = scratchDir({ "src/a.ts": "", "HANDOFF.md": "Ask about refunds." });
  const file = join(scratchDir(), "skeleton.json");
  writeFileSync(
    file,
    JSON.stringify(
      skeleton(
        current("shop", [
          stage("shop.pay", { purpose: "Why\nStatus: current" }),
          stage("shop.limits", { type: "boundary" }),
        ]),
      ),
    ),
  );
  await expect(applySkeleton(file, root)).rejects.toThrow("scan-evidence.json is missing");
  const { scan_run } = await scanProject(root);
  await applySkeleton(file, root, { dryRun: true });
  expect(existsSync(join(root, ".turritopsis/stages.json"))).toBe(false);
  expect(await applySkeleton(file, root)).toMatchObject({ currents: 1, stages: 2, warnings: [] });
  await expect(applySkeleton(file, root)).rejects.toThrow("already exists");

  const store = openStore({ cwd: root });
  expect(store.read().stage("shop.pay").metadata).toMatchObject({ status: "unresolved", verified: "not yet verified" });
  expect(
    store
      .read()
      .stage("shop.pay")
      .body.match(/`src\/a.ts`/g),
  ).toHaveLength(1);
  expect(JSON.parse(readFileSync(scan_run, "utf8"))).toMatchObject({
    state: "skeleton_applied",
    classification_agent_self_reported: "me",
  });
  expect(await briefProject(store)).toMatchObject({
    progress: { stages: 2, filled: 0, remaining: 2 },
    self_serve: [{ stage_id: "shop.pay", state: "skeleton" }],
    ask_a_human: [{ stage_id: "shop.limits" }],
    questions: [{ source: "empty_current" }],
    human_handoff: { text: "Ask about refunds." },
  });
});

test("every problem is reported at once, with its place", () => {
  const stages = [
    stage("shop.misc", { type: "Flow", extra: 1, authority: "The  Rules." }),
    stage("else.where", { purpose: " ", authority: "the rules", evidence_paths: ["src", "a.ts"], update_triggers: [] }),
    stage("shop.a", { freshness: undefined }),
    stage("shop.a", { authority: "other" }),
  ];
  const at = (index, key) => `currents[0].stages[${index}]${key}`;
  expect(
    placesOf({ ...skeleton(current("shop", stages), current("Bad", [])), classification_provenance: { source: "s" } }),
  ).toEqual([
    "classification_provenance.agent_self_reported",
    "classification_provenance.created_at",
    ...["", ".id", ".type"].map((key) => at(0, key)),
    ...[".authority", ".evidence_paths[0]", ".evidence_paths[1]", ".id", ".purpose", ".update_triggers"].map((key) =>
      at(1, key),
    ),
    at(2, ".freshness"),
    at(3, ".id"),
    "currents[1].id",
    "currents[1].stages",
  ]);
});

test("fragmentation is refused", () => {
  const sized = (currents, stages) =>
    skeleton(
      ...Array.from({ length: currents }, (_, c) =>
        current(
          `c${c}`,
          Array.from({ length: stages }, (_, s) => stage(`c${c}.s${s}`)),
        ),
      ),
    );
  expect([sized(12, 4), sized(13, 1), sized(1, 13), sized(7, 7)].map(placesOf)).toEqual([
    [],
    ["currents"],
    ["currents[0].stages"],
    ["currents"],
  ]);
});

test("any JSON in any place gives problems, and no crash", () => {
  const shapes = (value) => [
    value,
    skeleton(value),
    skeleton(current("a", [value])),
    { classification_provenance: value },
  ];
  fc.assert(
    fc.property(fc.jsonValue(), (value) => shapes(value).every((input) => placesOf(input).length > 0)),
    { seed: 1 },
  );
});
