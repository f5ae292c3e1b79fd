import { editDistance, type Term } from "@turritopsis/text-analysis";
import { informativeness } from "./common-words.js";
import { lexicon } from "./lexicon.js";
import type { StageIndex } from "./stage-index.js";

const SAME_ROOT = 0.5;

/** For a word that no Stage has: the words that it may be a misspelling, a shortening or a relative of. */
export function addRepairs(term: Term, index: StageIndex, guesses: Map<string, number>): void {
  // Numbers and codes that differ by one character are different things.
  if (!/^[a-z_-]{3,40}$/.test(term.spelling)) return;
  const spelledRight = lexicon().spellings.has(term.text) || informativeness(term.text) < 1;
  const consider = (text: string, spelling: string): void => {
    const confidence = Math.max(
      spelledRight ? 0 : slipConfidence(term, text, spelling),
      sharesRoot(term.text, text) ? SAME_ROOT : 0,
    );
    if (confidence > 0 && confidence > (guesses.get(text) ?? 0)) guesses.set(text, confidence);
  };
  const initial = term.text.charAt(0);
  for (const { text, spelling } of index.wordsByInitial.get(initial) ?? []) consider(text, spelling);
  for (const { text, spelling } of lexicon().wordsByInitial.get(initial) ?? []) {
    if (!index.terms.has(text)) consider(text, spelling);
  }
  for (const text of withOtherInitial(term)) {
    const spelling = index.terms.get(text)?.spelling ?? lexicon().spellings.get(text);
    if (spelling) consider(text, spelling);
  }
}

/** People seldom get the first letter wrong, and in a short word that nearly always makes another word. */
function withOtherInitial({ text, spelling }: Term): string[] {
  const swapped = text.charAt(1) + text.charAt(0) + text.slice(2);
  if (spelling.length < 7) return [swapped];
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  return [swapped, text.slice(1), ...letters.flatMap((letter) => [letter + text, letter + text.slice(1)])];
}

function slipConfidence(typed: Term, text: string, spelling: string): number {
  const { length } = typed.spelling;
  if (length < 4) return 0;
  const most = length >= 8 ? 2 : 1;
  const distance = Math.min(
    editDistance(typed.spelling, spelling, most),
    Math.min(typed.text.length, text.length) >= 5 ? editDistance(typed.text, text, 1) : Infinity,
  );
  if (distance > most) return 0;
  const letters = (word: string): string => [...new Set(word)].sort().join("");
  // Swapped, doubled or undoubled letters are a slip. Another letter in a short word is often another word.
  if (distance === 1 && letters(typed.spelling) === letters(spelling)) return 0.95;
  if (distance === 2) return 0.5;
  return length >= 7 ? 0.85 : spelling.length > length ? 0.6 : 0.3;
}

/** As `config` and `configur`, or `subscrib` and `subscript`, which the stemmer leaves apart. */
function sharesRoot(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  const root = shorter > 7 ? shorter - 1 : shorter;
  return shorter >= 5 && a[1] === b[1] && a[4] === b[4] && a.startsWith(b.slice(0, root));
}
