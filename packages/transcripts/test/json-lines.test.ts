import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "@tooling/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines, MAX_ROW_BYTES } from "../src/json-lines.js";

test("each row is read once, wherever the writer pauses and however small the buffer", () => {
  const rows = fc.array(fc.record({ text: fc.string({ unit: "binary" }) }), { maxLength: 8 });
  const property = fc.property(
    rows,
    fc.constantFrom("\n", "\r\n", "\n\n"),
    fc.array(fc.integer({ min: 1, max: 40 })),
    fc.integer({ min: 1, max: 64 }),
    (written, eol, pieces, buffer) => {
      const path = join(scratchDir({ "t.jsonl": "" }), "t.jsonl");
      let rest = Buffer.from(written.map((row) => JSON.stringify(row)).join(eol));
      const read = [];
      for (const size of [...pieces, rest.length]) {
        appendFileSync(path, rest.subarray(0, size));
        rest = rest.subarray(size);
        read.push(...jsonLines(path, read.at(-1)?.position ?? 0, buffer));
      }
      expect(read.map(({ value }) => value)).toEqual(written);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 100 });
});

test("a row past the limit is one damaged row, and a byte-order mark is none", () => {
  const path = join(
    scratchDir({ "t.jsonl": `\uFEFF{"a":1}\n{"b":"${"x".repeat(MAX_ROW_BYTES)}"}\n{"c":3}\n` }),
    "t.jsonl",
  );
  expect([...jsonLines(path, 0)].map(({ value }) => value)).toEqual([{ a: 1 }, undefined, { c: 3 }]);
});
