import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { initGit, scratchDir } from "@tooling/testing";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { inertJson, inertText, runGit, shellWord, writeFileAtomic } from "../src/index.js";

test("an atomic write goes through a link, keeps the permissions and leaves nothing behind", () => {
  const root = scratchDir({ real: "old" });
  chmodSync(join(root, "real"), 0o640);
  symlinkSync("real", join(root, "link"));
  writeFileAtomic(join(root, "link"), "new");
  expect(lstatSync(join(root, "link")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(root, "real"), "utf8")).toBe("new");
  expect(statSync(join(root, "real")).mode & 0o777).toBe(0o640);
  expect(readdirSync(root).sort()).toEqual(["link", "real"]);
});

test("no text keeps a character that a terminal acts on, and JSON keeps its value", () => {
  const unit = fc.constantFrom(..."\x1b\x07\r\n\t\x9b\x7f\u202e\0a报");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      for (const shown of [inertText(text), inertJson(text)]) expect(shown).toMatch(/^[ -~\n\t报]*$/);
      expect(JSON.parse(inertJson(text))).toBe(text);
    }),
    { seed: 1 },
  );
});

test("a quoted word reaches the program as it was", () => {
  const words = ["", "a b", "it's", "$(exit 1)", "*", "\n", "plain"];
  const output = execFileSync("sh", ["-c", `printf '%s\\0' ${words.map(shellWord).join(" ")}`], { encoding: "utf8" });
  expect(output.split("\0").slice(0, -1)).toEqual(words);
});

test("Git is not redirected by the caller's environment, and a failure carries its message", async () => {
  const root = scratchDir({ a: "a" });
  initGit(root);
  vi.stubEnv("GIT_DIR", "/nowhere");
  expect(String((await runGit(["ls-files"], { cwd: root })).stdout)).toBe("a\n");
  await expect(runGit(["cat-file", "-t", "nothing"], { cwd: root })).rejects.toThrow(/Not a valid object name/);
  vi.unstubAllEnvs();
});
