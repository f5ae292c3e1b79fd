import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeStoreFiles } from "../src/index.js";
import { asFile, sampleDocument } from "./sample-store.js";

async function merge(editOurs, editTheirs, base = sampleDocument()) {
  const side = (edit) => {
    const document = structuredClone(base);
    edit(document.currents[0].stages, document);
    return Buffer.from(asFile({ ...document, version: 2 }));
  };
  const { merged, conflicts } = await mergeStoreFiles({
    base: Buffer.from(asFile(base)),
    ours: side(editOurs),
    theirs: side(editTheirs),
  });
  const document = JSON.parse(merged.toString());
  return { document, stages: document.currents.flatMap((current) => current.stages), conflicts };
}
const rewrite = (from, to) => (stages) => Object.assign(stages[1], { body: stages[1].body.replace(from, to) });

test("edits to different lines of one Stage merge", async () => {
  const { stages, conflicts, document } = await merge(rewrite("Tag it.", "Push it."), rewrite("None.", "Many."));
  expect([conflicts, document.version]).toEqual([[], 3]);
  expect(stages[1].body).toBe("# Deploy\n\n## Steps\n\nPush it.\n\n## Unknowns\n\nMany.\n");
});

test("edits to one line conflict inside the body, and the file stays valid", async () => {
  const { stages, conflicts } = await merge(rewrite("Tag it.", "Push it."), rewrite("Tag it.", "Sign it."));
  expect(conflicts).toEqual(["Stage project.deploy has conflicting edits, marked in its body."]);
  expect(stages[1].body).toContain(
    "## Steps\n\n<<<<<<< ours\nPush it.\n=======\nSign it.\n>>>>>>> theirs\n\n## Unknowns",
  );
});

test("an edit follows a rename into another Current", async () => {
  const move = (stages, document) => document.currents[1].stages.push({ ...stages.pop(), id: "past.deploy" });
  const { document, conflicts } = await merge(move, rewrite("None.", "Many."));
  expect(conflicts).toEqual([]);
  expect(document.currents[1].stages).toMatchObject([{ id: "past.deploy", body: expect.stringContaining("Many.") }]);
});

test("a removal never silently wins over an edit or an addition", async () => {
  const edited = await merge((stages) => stages.pop(), rewrite("None.", "Many."));
  expect(edited.conflicts).toEqual([expect.stringMatching(/removed on one branch/)]);
  expect(edited.stages[1].body).toMatch(/\(Stage removed\)\n=======\n.*Many/s);
  const added = await merge(
    (_, document) => document.currents.pop(),
    (_, document) => document.currents[1].stages.push({ id: "past.x" }),
  );
  expect(added.stages.at(-1)).toEqual({ id: "past.x" });
});

test("two titles conflict, and the message gives the one that was not kept", async () => {
  const retitle = (title) => (stages) => Object.assign(stages[0], { title });
  expect((await merge(retitle("A"), retitle("B"))).conflicts).toEqual([expect.stringMatching(/different title.*"B"/)]);
});

test("a version that does not parse is merged as text and reported", async () => {
  const base = Buffer.from(asFile(sampleDocument()));
  const { merged, conflicts } = await mergeStoreFiles({ base, ours: base, theirs: Buffer.from("{ broken\n") });
  expect([merged.toString(), conflicts]).toEqual([
    "{ broken\n",
    [expect.stringMatching(/"theirs" version is not valid JSON/)],
  ]);
});

test("M2: changes to different Stages always merge cleanly, and all arrive", async () => {
  const change = fc.record({ side: fc.nat(1), op: fc.constantFrom("edit", "remove", "add", "keep") });
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 8 }), async (changes) => {
      const original = changes.map((_, at) => ({ id: `s${at}`, body: `body ${at}` }));
      const changed = (sides) =>
        original.flatMap((stage, at) => {
          const op = sides.includes(changes[at].side) ? changes[at].op : "keep";
          return {
            edit: [{ ...stage, body: `edited ${at}` }],
            remove: [],
            add: [stage, { id: `n${at}` }],
            keep: [stage],
          }[op];
        });
      const edit = (side) => (stages) => stages.splice(0, Infinity, ...changed([side]));
      const { stages, conflicts } = await merge(edit(0), edit(1), {
        version: 1,
        currents: [{ id: "c", stages: original }],
      });
      expect([stages, conflicts]).toEqual([changed([0, 1]), []]);
    }),
    { seed: 6, numRuns: 200 },
  );
});
