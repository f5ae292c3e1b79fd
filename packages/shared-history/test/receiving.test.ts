import { git } from "@tooling/testing";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { forgetDevice } from "../src/index.js";
import { EMPTY_CHAIN, openBatch, Refusal, sealBatch } from "../src/wire/batch.js";
import { policyHash } from "../src/wire/format.js";
import { bareRepository, commitFiles, filesAt, Member, REPO_ID } from "./team.js";

let remote;
let ada;
let bo;
let ref;
let tips;

// Ada has published two batches. The reader in each test has accepted the first.
beforeAll(async () => {
  remote = bareRepository();
  [ada, bo] = [await Member.joining(remote, "Ada"), await Member.joining(remote, "Bo")];
  ref = await ada.ref();
  tips = [];
  for (const prompt of ["ada 1", "ada 2"]) {
    await ada.turn(prompt);
    await ada.push();
    tips.push(git(remote, "rev-parse", ref).trim());
  }
  await bo.turn("bo 1");
  await bo.push();
});

async function readerAt(tip) {
  git(remote, "update-ref", ref, tip);
  const reader = await Member.joining(remote, "Cy");
  await reader.pull();
  return reader;
}

/** Ada's second batch with a change, signed by `signer` as a faulty program would. */
async function resealed(signer, changeBundle, changePolicy = {}) {
  const device = ref.slice(-32);
  const first = openBatch(filesAt(remote, tips[0]), { device, repoId: REPO_ID }, EMPTY_CHAIN);
  const policy = { ...first.policy, ...changePolicy };
  const bundle = { ...first.bundles[0], policy_hash: policyHash(policy), ...changeBundle };
  return signer.using(({ key }) => sealBatch(key, policy, first.end, [bundle]).files);
}

const edited = (from, to) =>
  new Map([...filesAt(remote, tips[1])].map(([name, bytes]) => [name, String(bytes).replace(from, to)]));

test.each([
  ["an edited bundle", "tampered", () => edited("ada 2", "ada 3")],
  ["an edited manifest", "tampered", () => edited('"Ada"', '"Eve"')],
  ["an unlisted file", "tampered", () => filesAt(remote, tips[1]).set("extra.json", "{}")],
  ["another device's signature", "tampered", () => resealed(bo, {})],
  ["a replayed batch", "replaced", () => filesAt(remote, tips[0])],
  ["a signed but oversized bundle", "oversized", () => resealed(ada, { prompt: "x".repeat(600_000) })],
  ["a prompt under a policy that omits them", "policy", () => resealed(ada, {}, { prompt_mode: "omit" })],
  ["a field outside the allow-list", "policy", () => resealed(ada, { patch: "diff" })],
  ["an absolute file name", "policy", () => resealed(ada, { files: [{ status: "M", path: "/etc/x" }] })],
  ["no manifest", "malformed", () => new Map([["README", "hello"]])],
])("%s is refused as %s", async (_, reason, files) => {
  const reader = await readerAt(tips[0]);
  commitFiles(remote, ref, tips[0], await files());
  await reader.pull();
  expect(await reader.quarantines()).toEqual({ Ada: reason });
  expect(await reader.prompts()).toEqual(["ada 1", "bo 1"]);
});

test("a ref that rewinds, is replaced or vanishes is quarantined until it is sound again, while others go on", async () => {
  const reader = await readerAt(tips[1]);
  const faults = {
    rewound: () => git(remote, "update-ref", ref, tips[0]),
    replaced: () => commitFiles(remote, ref, tips[0], filesAt(remote, tips[1])),
    vanished: () => git(remote, "update-ref", "-d", ref),
  };
  for (const [reason, cause] of Object.entries(faults)) {
    cause();
    await bo.turn(reason);
    await bo.push();
    expect((await reader.pull()).received).toMatchObject([{ publisher: "Bo", turns: 1 }]);
    expect(await reader.quarantines()).toEqual({ Ada: reason });
    expect(await reader.prompts()).toContain("ada 2");
  }
  expect((await ada.push()).restored).toBe(true);
  await reader.pull();
  expect(await reader.quarantines()).toEqual({});
});

test("forgetting a device drops its turns and accepts its ref afresh", async () => {
  const reader = await readerAt(tips[1]);
  git(remote, "update-ref", ref, tips[0]);
  await reader.pull();
  await reader.using((sharing) => forgetDevice(sharing, ref.slice(-32)));
  expect(await reader.prompts()).not.toContain("ada 1");
  await reader.pull();
  expect([await reader.quarantines(), (await reader.prompts()).filter((text) => text.startsWith("ada"))]).toEqual([
    {},
    ["ada 1"],
  ]);
});

test("a ref that is no commit stops nobody else", async () => {
  const reader = await readerAt(`${tips[0]}:batch.json`);
  expect(await reader.quarantines()).toEqual({ null: "malformed" });
  expect(await reader.prompts()).toContain("bo 1");
});

test("no change to any byte of a batch is accepted", () => {
  const files = filesAt(remote, tips[0]);
  const names = [...files.keys()].filter((name) => name !== "batch.sig");
  const property = fc.property(
    fc.constantFrom(...names),
    fc.nat(),
    fc.integer({ min: 1, max: 255 }),
    (name, place, bits) => {
      const bytes = Buffer.from(files.get(name));
      bytes[place % bytes.length] ^= bits;
      const changed = new Map(files).set(name, bytes);
      expect(() => openBatch(changed, { device: ref.slice(-32), repoId: REPO_ID }, EMPTY_CHAIN)).toThrow(Refusal);
    },
  );
  fc.assert(property, { seed: 9, numRuns: 300 });
});
