import { type Term, visitTokens } from "@turritopsis/text-analysis";
import { SYNONYM_GROUPS } from "./synonym-groups.js";
import { TOPIC_CUES } from "./topic-cues.js";

export interface Lexicon {
  /** For a term, the members of all its groups. */
  synonyms: Map<string, Set<string>>;
  /** For a term, the names of the topics that it points at. */
  topics: Map<string, Set<string>>;
  /** How each term is written. */
  spellings: Map<string, string>;
  /** The same, by first letter. */
  wordsByInitial: Map<string, { text: string; spelling: string }[]>;
  /** Two terms in a row that mean one thing, as `roll` and `back` do. */
  phrases: Map<string, Map<string, Term>>;
}

let built: Lexicon | undefined;

export function lexicon(): Lexicon {
  built ??= buildLexicon();
  return built;
}

/** Walks the terms of a text, adding one for each known phrase. */
export function visitTerms(text: string, visit: (term: Term, start: number) => void): void {
  const { phrases } = lexicon();
  let endings: Map<string, Term> | undefined;
  let previousStart = 0;
  visitTokens(text, (terms, start) => {
    const first = terms[0]?.text ?? "";
    const phrase = endings?.get(first);
    if (phrase) visit(phrase, previousStart);
    for (const term of terms) visit(term, start);
    endings = phrases.get(first);
    previousStart = start;
  });
}

function buildLexicon(): Lexicon {
  const words: Lexicon = {
    synonyms: new Map(),
    topics: new Map(),
    spellings: new Map(),
    wordsByInitial: new Map(),
    phrases: new Map(),
  };
  const { spellings, phrases } = words;
  const termOf = (entry: string): string => {
    const spelling = entry.replace("_", " ");
    const [first = "", second] = leadingTerms(spelling);
    // Joined, `roll back` is the same term as `rollback`.
    const joined = entry.includes("_") ? leadingTerms(entry.replace("_", "")).join("") : entry;
    const text = second ? joined : first;
    if (second) phrases.set(first, (phrases.get(first) ?? new Map()).set(second, { text, spelling, kind: "word" }));
    if (!spellings.has(text)) spellings.set(text, spelling);
    return text;
  };
  const link = (links: Map<string, Set<string>>, from: string[], to: string[]): void => {
    for (const term of from) links.set(term, new Set([...(links.get(term) ?? []), ...to]));
  };
  for (const terms of SYNONYM_GROUPS.map((group) => group.map(termOf))) link(words.synonyms, terms, terms);
  for (const { names, cues } of TOPIC_CUES) link(words.topics, cues.map(termOf), names.map(termOf));
  for (const [text, spelling] of spellings) {
    const initial = text.charAt(0);
    words.wordsByInitial.set(initial, [...(words.wordsByInitial.get(initial) ?? []), { text, spelling }]);
  }
  return words;
}

/** The first term of each word. Chinese gives its pairs: one for a word of two characters, and two for three. */
function leadingTerms(text: string): string[] {
  const terms: string[] = [];
  visitTokens(text, ([term]) => {
    if (term && (terms.length === 0 || !/^\p{sc=Han}$/u.test(term.text))) terms.push(term.text);
  });
  return terms;
}
