import { type Detector, eachMatch, matchAt } from "../finding.js";
import { kindOfName, type NameKind } from "../secret-names.js";
import { findAssignedValue, type Name } from "./assignments.js";
import { findStatedValue } from "./sentences.js";

/** Part of every secret-like name. Few and short, because all text is searched for them. */
const STEMS =
  /pass|pw|psk|secret|token|key|cred|auth|bearer|salt|pepper|_pat\b|sig(?:nature)?=|sess(?:ion)?id|cookie|contrase|senha/gi;
const NAME_START = /(?<=([\w.-]{0,80}))/y;
const NAME_END = /[\wñ-]*/y;
const FOLLOWED_BY_WORDS = /[ \t]{1,4}[^\s=:{|&?+]|[.,]?(?:\s|$)/y;
const PHRASE_OWNER = /(?<=\b(?:api|access|secret|private|signing|license|encryption|master) )/iy;
const FOREIGN_NAME = /^(?:contraseña|senha|passe)$/i;

const kinds = new Map<string, NameKind | undefined>();

function cachedKind(name: string): NameKind | undefined {
  if (!kinds.has(name)) {
    if (kinds.size > 2000) kinds.clear();
    // A copy, since a slice would keep the whole text alive.
    kinds.set([...name].join(""), FOREIGN_NAME.test(name) ? "password" : kindOfName(name));
  }
  return kinds.get(name);
}

/** Values that are given away by a name, in an assignment or in a sentence. */
export const namedSecrets: Detector = (text, findings) =>
  eachMatch(STEMS, text, ({ index }) => {
    const end = index + (matchAt(NAME_END, text, index)?.[0].length ?? 0);
    if (end - index > 80) return end;
    const start = index - (matchAt(NAME_START, text, index)?.[1]?.length ?? 0);
    const word = text.slice(start, end);
    let kind = cachedKind(word);
    if (!kind) return end;
    if (kind === "key" && matchAt(PHRASE_OWNER, text, start)) kind = "secret";
    const name: Name = { name: word, kind, start, end };
    const finding =
      findAssignedValue(text, name) ??
      (matchAt(FOLLOWED_BY_WORDS, text, end) ? findStatedValue(text, name) : undefined);
    if (finding) findings.push(finding);
    return Math.max(end, finding?.end ?? 0);
  });
