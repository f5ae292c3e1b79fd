import { readdirSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createStore, revisionOf, StageStore, starterDocument } from "../src/index.js";
import { asFile, HANDOFF, HANDOFF_REVISION, sampleDocument, sampleStore } from "./sample-store.js";

const stageId = "project.handoff";

test("M12: an erased body is restored after its last backup has gone", async () => {
  const { store, path } = sampleStore(undefined, { ".turritopsis/backups/stages-mine.json": "{}" });
  await store.update({ stageId, body: "", expectedRevision: HANDOFF_REVISION });
  for (let round = 0; round < 25; round++) await store.update({ stageId: "project.deploy", body: `v${round}` });
  expect(readdirSync(path("backups"))).toHaveLength(21);
  expect(await store.restore({ stageId })).toMatchObject({ mode: "restore", after_revision: HANDOFF_REVISION });
  expect(store.earlierBody("project.deploy", revisionOf("v0").slice(0, 6))).toBe("v0");
});

test("bodies that only older backups hold are kept before those roll away", async () => {
  const old = sampleDocument();
  old.currents[0].stages[0].body = "Written long ago.";
  const revision = revisionOf("Written long ago.");
  const { store } = sampleStore(undefined, {
    ".turritopsis/backups/stages-20260101T000000.000000Z.json": asFile(old),
    ".turritopsis/changelog.jsonl": `${JSON.stringify({ timestamp: "2026-01-01T00:00:00.000000+00:00", stage_id: stageId, before_revision: revision, after_revision: HANDOFF_REVISION })}\n`,
  });
  expect(store.earlierBody(stageId)).toBe("Written long ago.");
  for (let round = 0; round < 21; round++) await store.update({ stageId: "project.deploy", body: `v${round}` });
  expect(store.earlierBody(stageId)).toBe("Written long ago.");
});

test("a body that an editor overwrote, and the editor's own, are both restorable", async () => {
  const { store, path, onDisk } = sampleStore();
  await store.update({ stageId, body: "by agent" });
  writeFileSync(path("stages.json"), onDisk().replace("by agent", "by hand"));
  await store.restore({ stageId });
  expect(store.read().stage(stageId).body).toBe("by agent");
  expect(store.earlierBody(stageId)).toBe("by hand");
});

test("history follows a rename, and a removed Stage returns with all its keys", async () => {
  const document = sampleDocument();
  Object.assign(document.currents[0].stages[0], { owner: { team: "core" } });
  const { store } = sampleStore(asFile(document));
  await store.update({ stageId, body: "second" });
  expect(await store.rename({ stageId, newId: "past.work", title: "Old work" })).toMatchObject({
    current: "past",
    previous_id: stageId,
  });
  await expect(store.rename({ stageId: "past.work", newId: "project.deploy" })).rejects.toThrow(/already exists/);
  await store.remove({ stageId: "past.work" });
  expect(store.history("past.work").map((record) => record.mode)).toEqual(["remove", "rename", "replace"]);

  await store.restore({ stageId: "past.work" });
  expect(store.read().stage("past.work").stored).toEqual({
    id: "past.work",
    title: "Old work",
    owner: { team: "core" },
    body: "second",
  });
  await store.restore({ stageId: "past.work", revision: HANDOFF_REVISION });
  expect(store.read().stage("past.work").body).toBe(HANDOFF);
});

test("a forced init leaves every Stage restorable", async () => {
  const { path } = sampleStore();
  const fresh = starterDocument({ name: "New", modules: "API，Web App, 界, api" });
  await expect(createStore(path("stages.json"), fresh)).rejects.toThrow(/already exists/);
  const store = await createStore(path("stages.json"), fresh, { force: true });
  expect([...store.read().currents.keys()]).toEqual(["api", "web-app", "module-3", "genesis", "bounds", "manual"]);
  await store.restore({ stageId });
  expect(store.read().stage(stageId)).toMatchObject({ title: "Handoff", body: HANDOFF });
});

test("a damaged or newer history file is never restored as a body", async () => {
  const { store, path } = sampleStore();
  await store.update({ stageId, body: "one" });
  await store.update({ stageId, body: "two" });
  const file = path(`history/${revisionOf("one")}.json`);
  writeFileSync(file, '{"format":1,"body":"tampered"}');
  expect(store.earlierBody(stageId)).toBe("one");
  writeFileSync(file, '{"format":2}');
  expect(() => store.earlierBody(stageId)).toThrow(/history format 2/);
});

test("after any run of changes, the file matches a model and every body can be read back", async () => {
  const id = fc.constantFrom("past.a", "past.b", "project.c");
  const step = fc.record({
    op: fc.constantFrom("write", "write", "rename", "remove"),
    id,
    to: id,
    body: fc.stringMatching(/^\w{1,5}$/),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 12 }), async (steps) => {
      const { store, path } = sampleStore();
      const model = new Map();
      const written = [];
      for (const { op, id, to, body } of steps) {
        if (op === "write") {
          await store.update({ stageId: id, body, mode: model.has(id) ? "replace" : "create" });
          model.set(id, body);
          written.push([id, body]);
        } else if (model.has(id) && (op === "remove" || !model.has(to))) {
          await (op === "remove" ? store.remove({ stageId: id }) : store.rename({ stageId: id, newId: to }));
          if (op === "rename") model.set(to, model.get(id));
          model.delete(id);
        }
      }
      const reopened = new StageStore(path("stages.json"));
      const ours = [...reopened.read().stages.values()].filter((stage) => /\.[abc]$/.test(stage.id));
      expect(new Map(ours.map((stage) => [stage.id, stage.body]))).toEqual(model);
      for (const [id, body] of written) expect(reopened.earlierBody(id, revisionOf(body))).toBe(body);
    }),
    { seed: 5, numRuns: 30 },
  );
});
