import { isFunctionWord, stemOf } from "./english.js";

/**
 * `word`: a stemmed word. `identifier`: a name, path or code as a whole. `part`: a piece of an identifier.
 * `pair` and `character`: two neighbouring CJK characters, and one. `stop`: a function word of any script.
 */
export type TermKind = "word" | "identifier" | "part" | "pair" | "character" | "stop";

export interface Term {
  /** What an index stores and a query looks up. */
  readonly text: string;
  /** The same in lower case, before stemming. */
  readonly spelling: string;
  readonly kind: TermKind;
}

const PARTS = /\p{Lu}+s?(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|[\p{L}\p{M}]+/gu;
const HYPHENATED = /^\p{L}\p{Ll}*(?:-\p{Ll}+)+$/u;

/** The terms of one run of letters, digits and inner punctuation, the whole first. */
export function wordTerms(written: string): Term[] {
  if (/^[A-Za-z][a-z]*$/.test(written)) return [plainTerm(written, "word")];
  const word = fold(written).replace(/'(?:s|d|m|ll|re|ve)$/i, "");
  if (/^\p{L}+'\p{L}+$/u.test(word)) return [plainTerm(word, "word")];
  const parts = word.match(PARTS) ?? [];
  if (parts.length === 0) return [];
  if (parts[0] === word) return [plainTerm(word, /^\d{3,}$/.test(word) ? "identifier" : "word")];
  if (HYPHENATED.test(word)) return [wholeTerm(word, "word"), ...parts.map((part) => plainTerm(part, "word"))];

  // `db/user_events.sql` is also found as `user_events.sql` and as `user_events`.
  const segments = [word, ...word.split("/"), ...word.split(/[/.:@]+/)].filter(
    (segment) => /[\p{L}\p{N}]/u.test(segment) && !parts.some((part) => part === segment),
  );
  return [
    ...[...new Set(segments)].map((segment) => wholeTerm(segment, "identifier")),
    ...parts.map((part) => plainTerm(part, "part")),
  ];
}

function plainTerm(word: string, kind: TermKind): Term {
  const spelling = word.toLowerCase();
  return isFunctionWord(spelling)
    ? { text: spelling, spelling, kind: "stop" }
    : { text: stemOf(spelling), spelling, kind };
}

/** `slotTaken`, `SLOT_TAKEN` and `slot-taken` are one term. */
function wholeTerm(word: string, kind: TermKind): Term {
  const spelling = word.toLowerCase();
  return { text: stemOf(spelling.replace(/[_-]/g, "")), spelling, kind };
}

/** Removes the differences that people do not type: full-width forms, accents and curly apostrophes. */
function fold(word: string): string {
  return word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("’", "'");
}
