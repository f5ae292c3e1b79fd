import { type Detector, eachMatch, matchAt } from "../finding.js";
import { inAnyCase, kindOfName, type NameKind } from "../secret-names.js";
import { findAssignedValue, type Name } from "./assignments.js";
import { findStatedValue, findValueBelow } from "./sentences.js";

/** Part of every secret-like name. Few and short, because all text is searched for them. */
const STEMS = [
  inAnyCase("pass|psk|secret|token|key|cred|auth|bearer|salt|pepper|mnemonic|sessid|sessionid|contraseña|senha"),
  "[Pp][Ww](?![a-ce-z])|_(?:pat|PAT)\\b|[Ss]ig(?:nature)?(?==)",
].join("|");
/** What follows a name in most code, and never leads to its value. Leaving these to the pattern saves most of the time. */
const DEAD_ENDS = `[\\w)[;/-]|\\([^"'\\n]{0,60}[)\\n]|\\.\\w|: (?:number|string|boolean)[,;)]`;
const NAME_ENDS = new RegExp(`(?:${STEMS})[\\w-]{0,24}(?!${DEAD_ENDS})`, "g");
const NAME_START = /(?<=([\w.-]{0,80}))/y;
const FOLLOWED_BY_WORDS = /'s |[ \t]{1,4}(?!\+\s)[^\s=:{&?]|[.,]?(?:[\r\n]|$)|[.,] /y;
const KEY_OWNER = /(?<=\b(?:(api|access|secret|private|signing|license|encryption|master)|public) )/iy;
const IN_RESOURCE_NAME = /(?<=:\d{12}:)/y;
const FOREIGN_NAME = /^(?:contrase\xf1a|senha|passe|mnemonic)$/i;

const kinds = new Map<string, NameKind | null>();

function cachedKind(name: string): NameKind | null {
  let kind = kinds.get(name);
  if (kind === undefined) {
    if (kinds.size > 2000) kinds.clear();
    kind = FOREIGN_NAME.test(name) ? "password" : (kindOfName(name) ?? null);
    // A copy, since a slice would keep the whole text alive.
    kinds.set([...name].join(""), kind);
  }
  return kind;
}

/** Values that are given away by a name, in an assignment or in a sentence. */
export const namedSecrets: Detector = (text, findings) =>
  eachMatch(NAME_ENDS, text, ({ 0: ending, index }) => {
    const end = index + ending.length;
    const start = index - (matchAt(NAME_START, text, index)?.[1]?.length ?? 0);
    const word = text.slice(start, end);
    let kind = cachedKind(word);
    if (!kind || text.startsWith("/etc/", start - 5) || matchAt(IN_RESOURCE_NAME, text, start)) return undefined;
    const owner = kind === "key" ? matchAt(KEY_OWNER, text, start) : null;
    if (owner && !owner[1]) return undefined;
    if (owner) kind = "secret";
    const name: Name = { name: word, kind, start, end };
    const finding =
      findAssignedValue(text, name) ??
      (matchAt(FOLLOWED_BY_WORDS, text, end) ? findStatedValue(text, name) : findValueBelow(text, name));
    if (finding) findings.push(finding);
    return finding?.end;
  });
