import type { Term } from "./word-terms.js";

const FUNCTION_CHARACTERS = new Set(
  "的了吗呢吧啊呀么什怎哪是在有和与或及我你他她它们这那个些就都也还又把被给让对从为之其该要会能可以不没很得着过一如何样里谁",
);

/** The terms that start at one character of a CJK run. Such text has no spaces, so every pair may be a word. */
export function cjkTerms(characters: string): Term[] {
  const [first = "", second] = characters;
  const terms = [term(first, FUNCTION_CHARACTERS.has(first) ? "stop" : "character")];
  if (second === undefined) return terms;
  const isFunctional = FUNCTION_CHARACTERS.has(first) && FUNCTION_CHARACTERS.has(second);
  return [term(first + second, isFunctional ? "stop" : "pair"), ...terms];
}

function term(text: string, kind: Term["kind"]): Term {
  return { text, spelling: text, kind };
}
