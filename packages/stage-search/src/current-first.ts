// A retired design often describes a task in the very words of the question. It must not pass for the answer.
import { byRank, type Candidate, scoreOf } from "./candidate.js";
import type { Concept } from "./query-concepts.js";
import { type IndexedStage, isNamedFor, type StageIndex } from "./stage-index.js";

/** A current Stage with this share of a historical one's score goes ahead of it. No Stage replaces an incident. */
const CONTENDER = { design: 0.35, incident: 0.6 };
/** The share of a retired design's score that goes to the current Stage on the same subject. */
const INHERITED = 0.4;

/** For a question about the present. `admit` makes a candidate of a Stage that is within the search's scope. */
export function putCurrentFirst(
  index: StageIndex,
  candidates: Candidate[],
  concepts: Concept[],
  admit: (indexed: IndexedStage) => Candidate | undefined,
): void {
  const onlyInThePast = concepts
    .flatMap(({ kind, readings }) => (kind === "identifier" ? readings.slice(0, 1) : []))
    .filter(({ postings }) => postings.slots.every((slot) => index.slots[slot]?.historical));
  const isAskedFor = ({ indexed, bonuses }: Candidate): boolean =>
    bonuses.some(({ field }) => field === "stage_id") ||
    onlyInThePast.some(({ postings }) => postings.slots.includes(indexed.slot));
  const historical = candidates.sort(byRank).filter(({ indexed }) => indexed.historical);

  const [leader] = candidates;
  const successor = leader?.indexed.historical && !isAskedFor(leader) ? successorOf(index, leader.indexed) : undefined;
  if (leader && successor) {
    const known = candidates.find(({ indexed }) => indexed === successor);
    const heir = known ?? admit(successor);
    heir?.bonuses.push({ field: "replaces", score: INHERITED * scoreOf(leader), label: leader.indexed.stage.id });
    if (heir && !known) candidates.push(heir);
  }

  const bestCurrent = Math.max(0, ...candidates.map((one) => (one.indexed.historical ? 0 : scoreOf(one))));
  let ceiling = bestCurrent;
  for (const candidate of historical) {
    const score = scoreOf(candidate);
    if (isAskedFor(candidate)) candidate.factor = Math.max(1, candidate.factor);
    else if (bestCurrent >= score * CONTENDER[candidate.indexed.type === "incident" ? "incident" : "design"]) {
      ceiling *= 0.95;
      candidate.factor *= Math.min(1, ceiling / score);
    }
  }
}

/** The current Stage that is named for the most of what a retired one is named for. */
function successorOf(index: StageIndex, retired: IndexedStage): IndexedStage | undefined {
  if (retired.type === "incident") return undefined;
  const shared = new Map<IndexedStage, number>();
  for (const { slots, hits, named } of retired.terms) {
    const own = hits[slots.indexOf(retired.slot)] ?? 0;
    if (!isNamedFor(own) || named < 2) continue;
    slots.forEach((slot, at) => {
      const other = index.slots[slot];
      if (!other || other.historical || other.type === "orientation" || !isNamedFor(hits[at] ?? 0)) return;
      const strength =
        index.rarity(named) * Math.min(index.frequency(retired.slot, own), index.frequency(slot, hits[at] ?? 0));
      shared.set(other, (shared.get(other) ?? 0) + strength);
    });
  }
  return [...shared].sort(([a, x], [b, y]) => y - x || (a.stage.id < b.stage.id ? -1 : 1))[0]?.[0];
}
