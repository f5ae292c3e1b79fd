import { expect, test } from "vitest";
import { intentInCommand } from "../src/intent.js";

test.each([
  [
    `turnal intent --session s --problem "it's broken" --scope a --scope 'b c'`,
    { problem: "it's broken", scope: ["a", "b c"], alone: true },
  ],
  [`/usr/bin/turnal intent --problem='x' \\\n  --scope src/*.ts`, { problem: "x", scope: ["src/*.ts"], alone: true }],
  [`cd app && turnal intent --problem "x" 2>&1 && sed -i s/a/b/ f`, { problem: "x", alone: false }],
  [`turnal intent --problem x > notes.txt`, { problem: "x", alone: false }],
])("the intent in %j is read", (command, intent) => {
  expect(intentInCommand(command)).toMatchObject(intent);
});

test.each([
  `echo turnal intent --problem x`,
  `turnal intent --problem "$WHY"`,
  `turnal intent --help`,
  `turnal intent --problem x\nrm a`,
])("%j is left to the shell", (command) => expect(intentInCommand(command)).toBeUndefined());
