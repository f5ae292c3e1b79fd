export { analyze, searchTerms, type Token, type TokenVisitor, visitTokens } from "./analyze.js";
export { editDistance, nearestNames } from "./spelling.js";
export type { Term, TermKind } from "./word-terms.js";
