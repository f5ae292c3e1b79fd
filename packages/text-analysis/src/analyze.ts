import { cjkTerms } from "./cjk-terms.js";
import { cachedTerms, cachedTermsAt, nextHash } from "./term-cache.js";
import { type Term, wordTerms } from "./word-terms.js";

export interface Token extends Term {
  /** Where the word or character that gave this term starts in the text. */
  readonly start: number;
}

/** Gets the terms of one word or CJK character. Equal words usually get the same array, which must not be changed. */
export type TokenVisitor = (terms: readonly Term[], start: number) => void;

const LONGEST_WORD = 200;
const CJK = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]`;
const LETTERS = String.raw`[[\p{L}\p{N}\p{M}_]--${CJK}]{1,${LONGEST_WORD}}`;
const TOKEN = new RegExp(
  String.raw`(${CJK}{1,10000})|${LETTERS}(?:(?:[.\-\/:@'’]|::)${LETTERS}){0,16}(?:\+\+|(?<=\b[CFcf])#)?`,
  "gv",
);

/** Walks the text without building a list, for indexing. */
export function visitTokens(text: string, visit: TokenVisitor): void {
  for (let at = visitPlainWords(text, 0, visit); at < text.length; at = visitPlainWords(text, at, visit)) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(text);
    if (!match) return;
    at = match.index + match[0].length;
    if (match[1] === undefined) {
      visit(cachedTerms(match[0], wordTerms), match.index);
      continue;
    }
    const characters = [...match[1].normalize("NFKC")];
    let start = match.index;
    characters.forEach((character, position) => {
      visit(cachedTerms(character + (characters[position + 1] ?? ""), cjkTerms), start);
      start += character.length;
    });
  }
}

/**
 * Most text is runs of ASCII letters between spaces, which need neither the pattern nor a substring. Visits those from
 * `from` on, and gives the place where something else starts.
 */
function visitPlainWords(text: string, from: number, visit: TokenVisitor): number {
  for (let start = from; start < text.length; ) {
    let end = start;
    let hash = 0;
    const limit = Math.min(text.length, start + LONGEST_WORD);
    for (; end < limit && isLetter(text.charCodeAt(end)); end++) hash = nextHash(hash, text.charCodeAt(end));
    // One mark, as in `word, next`, ends a word if a space follows it.
    const ends = isSpace(text, end) || (isMark(text.charCodeAt(end)) && isSpace(text, end + 1));
    if (!ends) return start;
    if (end > start) visit(cachedTermsAt(text, start, end, hash, wordTerms), start);
    start = end + 1;
  }
  return text.length;
}

const isLetter = (code: number): boolean => (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
/** From `,` to `/`, and from `:` to `?`. */
const isMark = (code: number): boolean => (code >= 44 && code <= 47) || (code >= 58 && code <= 63);
const isSpace = (text: string, at: number): boolean => at >= text.length || text.charCodeAt(at) <= 32;

/** Every term of the text in order, function words included. Punctuation is never syntax. */
export function analyze(text: string): Token[] {
  const tokens: Token[] = [];
  visitTokens(text, (terms, start) => {
    for (const term of terms) tokens.push({ ...term, start });
  });
  return tokens;
}

/** The distinct terms to look up for a query: its content terms, or its function words if it has nothing else. */
export function searchTerms(query: string): string[] {
  const tokens = analyze(query);
  const content = tokens.filter((token) => token.kind !== "stop");
  return [...new Set((content.length > 0 ? content : tokens).map((token) => token.text))];
}
