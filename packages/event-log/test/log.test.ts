import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { scratchDir } from "@tooling/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  appendAttachment,
  LogWriter,
  parseSessionId,
  readAttachment,
  readLog,
  readLogBackward,
  streamOf,
} from "../src/index.js";

const reply = (text) => ({
  type: "assistant.message",
  time: "2027-01-01T00:00:00.000Z",
  turn_id: 1,
  payload: { text },
});
const textsOf = (stream) => [...readLog(stream)].map(({ event }) => event?.payload.text);
const damageOf = (stream) => [...readLog(stream)].flatMap(({ damage }) => damage ?? []);

function logOf(texts) {
  const stream = streamOf(scratchDir(), "wt_1", "s");
  new LogWriter(stream).append(texts.map(reply));
  return stream;
}

test("any text comes back, forwards and backwards, whatever the line lengths", () => {
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom(65_000, 70_000, 300_000).map((length) => "é".repeat(length)),
  );
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 6 }), (texts) => {
      const stream = logOf(texts);
      expect(textsOf(stream)).toEqual(texts);
      expect([...readLogBackward(stream)].map(({ payload }) => payload.text).reverse()).toEqual(texts);
      expect(damageOf(stream)).toEqual([]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("a change to any one byte is detected, and the other records are still served", () => {
  const stream = logOf(["one", "two", "three", "four"]);
  const clean = readFileSync(stream.path);
  for (let at = 0; at < clean.length - 1; at++) {
    writeFileSync(stream.path, clean.with(at, clean[at] ^ 1));
    expect(damageOf(stream), `byte ${at}`).not.toEqual([]);
    expect(textsOf(stream).filter(Boolean).length).toBeGreaterThanOrEqual(2);
  }
});

test.each([
  ["removed", [0, 2]],
  ["removed from the start", [1, 2]],
  ["swapped", [0, 2, 1]],
  ["repeated", [0, 1, 1, 2]],
])("a record that was %s is detected", (_, order) => {
  const stream = logOf(["one", "two", "three"]);
  const lines = readFileSync(stream.path, "utf8").split(/(?<=\n)/);
  writeFileSync(stream.path, order.map((at) => lines[at]).join(""));
  expect(damageOf(stream)).not.toEqual([]);
});

test("a tail torn at any byte is no damage, and the next write repairs it", () => {
  fc.assert(
    fc.property(fc.nat(700), (cut) => {
      const stream = logOf(["one", "two"]);
      const [first, second] = [...readLog(stream)];
      const size = Math.max(0, second.end - cut);
      truncateSync(stream.path, size);
      expect(damageOf(stream)).toEqual([]);
      new LogWriter(stream).append([reply("next")]);
      const whole = [first, second].filter(({ end }) => end - 1 <= size).map(({ event }) => event.payload.text);
      expect([textsOf(stream), damageOf(stream)]).toEqual([[...whole, "next"], []]);
    }),
    { seed: 1, examples: [[0], [1], [2]] },
  );
});

test("writers that take turns keep one chain", () => {
  const stream = logOf([]);
  const writers = [new LogWriter(stream), new LogWriter(stream)];
  for (const [at, text] of ["a", "b", "c", "d"].entries()) writers[at % 2].append([reply(text)]);
  expect([textsOf(stream), damageOf(stream)]).toEqual([["a", "b", "c", "d"], []]);
});

test("a changed attachment is refused", () => {
  const stream = logOf([]);
  const attachment = appendAttachment(stream, Buffer.from("output"));
  expect(String(readAttachment(stream, attachment))).toBe("output");
  writeFileSync(stream.attachmentPath, "outpux");
  expect(() => readAttachment(stream, attachment)).toThrow(/changed/);
});

test.each(["", "../x", "a/b", "a..b", "a.lock", "-a", "x".repeat(129)])("%j is no session id", (id) => {
  expect(() => parseSessionId(id)).toThrow(/not a valid session id/);
});
