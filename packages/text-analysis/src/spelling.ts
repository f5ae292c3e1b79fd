import damerauLevenshtein from "damerau-levenshtein";

const LONGEST_NAME = 200;

/** The insertions, deletions, substitutions and swaps between two words, or `Infinity` if more than `most`. */
export function editDistance(a: string, b: string, most: number): number {
  // An edit adds at most one new letter to either side, which rules out most pairs without the full comparison.
  if (Math.abs(a.length - b.length) > most || hasForeignLetters(a, b, most) || hasForeignLetters(b, a, most)) {
    return Infinity;
  }
  const { steps } = damerauLevenshtein(a, b);
  return steps > most ? Infinity : steps;
}

/** The names that someone who typed `typed` may have meant, best first: misspelt, in another case, or in part. */
export function nearestNames(typed: string, names: Iterable<string>, limit = 3): string[] {
  const wanted = typed.trim().toLowerCase();
  if (!wanted || wanted.length > LONGEST_NAME) return [];
  const lastSegment = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
  const slips = (a: string, b: string): number => editDistance(a, b, Math.min(3, Math.floor(a.length / 4)));
  const distanceTo = (name: string): number =>
    Math.min(
      slips(wanted, name),
      slips(lastSegment(wanted), lastSegment(name)) + 1.5,
      wanted.length > 2 && name.includes(wanted) ? 3 : Infinity,
    );
  return [...names]
    .map((name) => ({ name, distance: distanceTo(name.toLowerCase()) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, limit)
    .map(({ name }) => name);
}

function hasForeignLetters(word: string, other: string, most: number): boolean {
  let count = 0;
  for (let at = 0; at < word.length && count <= most; at++) if (!other.includes(word.charAt(at))) count++;
  return count > most;
}
