// The terms of recently seen words. A word takes the slot of its hash from whatever was there, so memory is fixed.
import type { Term } from "./word-terms.js";

type TermsOf = (word: string) => Term[];

const SLOTS = 1 << 15;
const entries = new Array<{ word: string; terms: Term[] } | undefined>(SLOTS).fill(undefined);

export function nextHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

export function cachedTerms(word: string, termsOf: TermsOf): Term[] {
  let hash = 0;
  for (let at = 0; at < word.length; at++) hash = nextHash(hash, word.charCodeAt(at));
  return cachedTermsAt(word, 0, word.length, hash, termsOf);
}

export function cachedTermsAt(text: string, start: number, end: number, hash: number, termsOf: TermsOf): Term[] {
  const slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
  const entry = entries[slot];
  if (entry?.word.length === end - start && text.startsWith(entry.word, start)) return entry.terms;
  // A plain slice would keep the whole text alive for as long as the word is cached.
  const word = ` ${text.slice(start, end)}`.slice(1);
  const terms = termsOf(word);
  entries[slot] = { word, terms };
  return terms;
}
