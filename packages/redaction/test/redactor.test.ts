import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { builtInExamples } from "../src/corpus/index.js";
import { JsonMasker, MASK, Redactor, reviewExamples, secretEnvValues } from "../src/index.js";

const redactor = new Redactor();
const token = ["ghp", "Zq8rT2vLx9Kd4Wm7Bn3Yc6Hs1Fj5Pa0GeUio"].join("_");
const keyLine = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7made0up0Key1";
const armour = (edge) => `-----${edge} ${["PRIVATE", "KEY"].join(" ")}-----`;

describe("the built-in examples", () => {
  test.each([0, 1, 2])("meet the targets with the random values of seed %i", (seed) => {
    const { counts } = reviewExamples(redactor, builtInExamples(seed));
    expect(counts.caught / (counts.caught + counts.missed)).toBeGreaterThanOrEqual(0.98);
    expect(counts["false-alarm"] / (counts.clean + counts["false-alarm"])).toBeLessThanOrEqual(0.01);
  });

  test("leave nothing to find once they are masked", () => {
    const masked = builtInExamples().map(({ text }) => redactor.mask(text));
    expect(masked.filter((text) => redactor.find(text).length > 0)).toEqual([]);
  });

  test("count a leak as missed if a part of its secret is left", () => {
    const example = { id: "x", expect: "leak", text: "password=hunter22 and more", secrets: ["hunter22 and"] };
    expect(reviewExamples(redactor, [example]).counts).toMatchObject({ caught: 0, missed: 1 });
  });
});

test("Secretlint's rule names a token that it knows, and a short or dull one is masked too", () => {
  expect(redactor.find(`use ${token}`)).toEqual([{ start: 4, end: 44, rule: "secretlint/github" }]);
  expect(redactor.mask(`use ${token.slice(0, 4)}${"a".repeat(20)}.`)).toBe(`use ${MASK}.`);
});

test("a secret that a cut goes through is masked", () => {
  expect(redactor.maskStart(`see ${token} there`, 12)).toBe(`see ${MASK}`);
});

test("masking keeps the number of lines and the text around each secret", () => {
  const lines = builtInExamples().map(({ text }) => text);
  const texts = fc.array(fc.oneof(fc.constantFrom(...lines), fc.string({ unit: "binary" })), { maxLength: 6 });
  const property = fc.property(texts, fc.constantFrom("\n", " ", "\r\n", ""), (parts, between) => {
    const text = parts.join(between);
    expect(redactor.mask(text).split("\n").length).toBe(text.split("\n").length);
    let from = 0;
    for (const { start, end } of redactor.find(text)) {
      expect(from <= start && start < end && end <= text.length).toBe(true);
      from = end;
    }
  });
  fc.assert(property, { seed: 9, numRuns: 500 });
});

test("hashes and UUIDs stay, whatever their digits", () => {
  const hex = (length) =>
    fc.string({ unit: fc.constantFrom(..."0123456789abcdef"), minLength: length, maxLength: length });
  const property = fc.property(fc.oneof(hex(40), hex(64), fc.uuid()), (id) => {
    const text = `The token fix is in ${id}; cache key: ${id}`;
    expect(redactor.mask(text)).toBe(text);
  });
  fc.assert(property, { seed: 9 });
});

test("one line of millions of characters neither overflows the stack nor hides a secret", () => {
  for (const filler of ["a", "key", "password=", "://a:", "sk-", `${armour("BEGIN")} `, 'token="\\', "A1b2+/"]) {
    expect(redactor.mask(`${filler.repeat(2e6 / filler.length)} ${token}`), filler).not.toContain(token);
  }
  expect(redactor.mask(`${armour("BEGIN")}\n${keyLine.repeat(1e5)}`)).toBe(`${armour("BEGIN")}\n${MASK}`);
});

describe("env values", () => {
  test("are those of 12 or more characters that are not words, numbers, paths or plain URLs", () => {
    const env = [
      "\ufeffSIGNER=k3Jd8sLq0Zx7Vb",
      'export QUOTED="p@ss w0rd#77-x"',
      "DB=postgres://app:hunter22@db/app",
      "SHORT=x9Kq2Lm",
      "TITLE=The Acme Web Shop",
      "HOST=api.eu-west-1.corp.test",
      "NODE_ENV=development-local",
      "ACCOUNT=123456789012345",
      "LOG=/var/log/app2/x1.log",
      "SITE=https://shop2.corp.test/v1",
    ].join("\r\n");
    expect(secretEnvValues(env).sort()).toEqual(["k3Jd8sLq0Zx7Vb", "p@ss w0rd#77-x", "postgres://app:hunter22@db/app"]);
  });

  test("are found at any place and of any length", () => {
    const values = fc.array(fc.string({ unit: fc.constantFrom(..."abc\xe9"), minLength: 1, maxLength: 20 }), {
      minLength: 1,
    });
    const property = fc.property(values, fc.nat(30), (knownValues, indent) => {
      const lines = (texts) => texts.map((text) => " ".repeat(indent) + text).join("\n");
      expect(new Redactor({ knownValues }).mask(lines(knownValues))).toBe(lines(knownValues.map(() => MASK)));
    });
    fc.assert(property, { seed: 9, numRuns: 300 });
  });

  test("are masked without their names, also when escaped", () => {
    const known = new Redactor({ knownValues: ['a"b/c 12345678'] });
    expect(known.mask('1 a"b/c 12345678 2 a\\"b/c 12345678 3 a%22b%2Fc%2012345678')).toBe(
      `1 ${MASK} 2 ${MASK} 3 ${MASK}`,
    );
  });
});

describe("JSON", () => {
  const mask = (value) => new JsonMasker(redactor, (field) => field === "id").mask(value);

  test("without a secret is given back as the same object", () => {
    const value = { list: [1, null, "a", { b: "c" }], lines: ["x", "y"], max_tokens: 4096 };
    expect(mask(value)).toBe(value);
  });

  test("is masked by field name, across lines, in arguments and in keys, but not where exempt", () => {
    const value = {
      id: token,
      password: 20270102,
      env: [{ name: "DB_PASSWORD", value: "plainword" }],
      lines: [`+${armour("BEGIN")}`, `+${keyLine}`, `+${keyLine}`, `+${armour("END")}`],
      args: ["--password", "hunter22"],
      [token]: true,
    };
    const before = structuredClone(value);
    expect(mask(value)).toEqual({
      id: token,
      password: MASK,
      env: [{ name: "DB_PASSWORD", value: MASK }],
      lines: [`+${armour("BEGIN")}`, `+${MASK}`, "", `+${armour("END")}`],
      args: ["--password", MASK],
      [MASK]: true,
    });
    expect(value).toEqual(before);
  });

  test("that nests very deeply is masked unread", () => {
    const deep = JSON.parse(`${"[".repeat(50_000)}"${token}"${"]".repeat(50_000)}`);
    expect(JSON.stringify(mask(deep))).toBe(`${"[".repeat(200)}"${MASK}"${"]".repeat(200)}`);
  });
});

test("colour codes and no-break spaces hide nothing, and stay", () => {
  const coloured = (value) =>
    `\x1b[01;31m\x1b[KDB_PASSWORD\x1b[m\x1b[K=\x1b[32m${value}\x1b[0m\nthe\xa0password\xa0is\xa0${value}`;
  expect(redactor.mask(coloured("hunter22"))).toBe(coloured(MASK));
});

test("an unquoted value with spaces is masked whole in an env file, but a command after one stays", () => {
  expect(redactor.mask("PORT=1\nMAIL_PASSWORD=inb0x zero\n")).toBe(`PORT=1\nMAIL_PASSWORD=${MASK}\n`);
  expect(redactor.mask("DB_PASSWORD=hunter22 npm start\n")).toBe(`DB_PASSWORD=${MASK} npm start\n`);
});
