// One example a line. «…» is the secret, ⏎ a line break, and ‹a20› 20 random characters of a kind named below.
// ¦ stands for nothing. With that, no line holds anything that a secret scanner would report.
import { createHash } from "node:crypto";
import type { Example } from "../review.js";

const DIGITS = "0123456789";
const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ALPHANUMERIC = CAPITALS + CAPITALS.toLowerCase() + DIGITS;
const ALPHABETS: Record<string, string> = {
  a: ALPHANUMERIC,
  b: `${ALPHANUMERIC}+/`,
  d: DIGITS,
  h: `${DIGITS}abcdef`,
  u: CAPITALS + DIGITS,
  w: `${ALPHANUMERIC}-_`,
};

export function expandTemplates(name: string, expect: Example["expect"], templates: string, seed: number): Example[] {
  return templates
    .split("\n")
    .filter(Boolean)
    .map((template, index) => {
      const id = `${name}-${expect}-${index + 1}`;
      const marked = template
        .replaceAll("‹uuid›", "‹h8›-‹h4›-4‹h3›-a‹h3›-‹h12›")
        .replace(/\u2039(\w)(\d+)\u203a/g, (_, kind: string, length: string, at: number) => {
          const bytes = createHash("shake256", { outputLength: Number(length) }).update(`${seed} ${id} ${at}`);
          const alphabet = ALPHABETS[kind] as string;
          return Array.from(bytes.digest(), (byte) => alphabet[byte % alphabet.length]).join("");
        })
        .replaceAll("⏎", "\n")
        .replaceAll("¦", "");
      const secrets = Array.from(marked.matchAll(/\xab([^\xbb]*)\xbb/g), ([, secret]) => secret as string);
      return { id, expect, text: marked.replace(/[\xab\xbb]/g, ""), secrets };
    });
}
