// JSON.parse rounds 12345678901234567890, turns 1.0 into 1 and moves keys such as "2024" to the front. Other tools
// keep their own data in stages.json, so such tokens are held as marked strings and turned back on writing.
import { randomUUID } from "node:crypto";
import { AppError } from "@turnal/platform";
import { parseJson } from "./input-text.js";
import { MAX_JSON_DEPTH } from "./limits.js";

const MARK = randomUUID();
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|-?\d[\d.eE+-]*/g;
const MARKED = new RegExp(`"${MARK}number([^"]*)"|${MARK}key`, "g");

export function parseExactJson(text: string, name: string): unknown {
  const value = parseJson(text, name);
  // A store normally holds one number, its version, and is spared the second pass.
  const version = (value as { version?: unknown } | null)?.version;
  if (countFragile(value, name, 0) <= (typeof version === "number" ? 1 : 0)) return value;
  return JSON.parse(
    text.replace(STRING_OR_NUMBER, (token, colon: string | undefined) => {
      if (token[0] === '"') return colon && /^"\d+"/.test(token) ? `"${MARK}key${token.slice(1)}` : token;
      return String(Number(token)) === token ? token : `"${MARK}number${token}"`;
    }),
  );
}

export function stringifyExactJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(MARKED, "$1");
}

function countFragile(value: unknown, name: string, depth: number): number {
  if (typeof value !== "object" || value === null) return typeof value === "number" ? 1 : 0;
  if (depth > MAX_JSON_DEPTH) {
    throw new AppError("invalid-json", `${name} nests deeper than the limit of ${MAX_JSON_DEPTH} levels.`);
  }
  // Keys that look like integers sort first.
  let count = !Array.isArray(value) && /^\d+$/.test(Object.keys(value)[0] ?? "") ? 1 : 0;
  for (const member of Object.values(value)) count += countFragile(member, name, depth + 1);
  return count;
}
