import type { Sides } from "@turnal/platform";
import { type StoreDocument, textOf } from "./document.js";

export type Fields = Record<string, unknown>;

/** A Current or a Stage, under a key that is the same on every side of a merge. */
export interface Entry {
  fields: Fields;
  /** For a Stage, the key of its Current. */
  holder: string;
}

export interface Entries {
  currents: Map<string, Entry>;
  stages: Map<string, Entry>;
}

export function entriesOf(document: StoreDocument, base?: Entries): Entries {
  const entries: Entries = { currents: new Map(), stages: new Map() };
  for (const current of document.currents) {
    const holder = addEntry(entries.currents, { fields: { ...current, stages: [] }, holder: "" });
    for (const stage of current.stages ?? []) addEntry(entries.stages, { fields: stage, holder });
  }
  return base ? { ...entries, stages: underOldKeys(entries.stages, base.stages) } : entries;
}

/** The keys of both sides: in the order of the side that reordered, with each addition after its predecessor. */
export function mergeOrder({ base, ours, theirs }: Sides<string[]>): string[] {
  const [inBase, inOurs] = [new Set(base), new Set(ours)];
  const oursKeptOrder = ours.filter((key) => inBase.has(key)).join() === base.filter((key) => inOurs.has(key)).join();
  const theirsReordered = !isSubsequence(
    theirs.filter((key) => inBase.has(key)),
    base,
  );
  const [leading, other] = oursKeptOrder && theirsReordered ? [theirs, ours] : [ours, theirs];
  const followers = new Map<string | undefined, string[]>([undefined, ...leading].map((key) => [key, []]));
  let anchor: string | undefined;
  for (const key of other) {
    if (followers.has(key)) anchor = key;
    else followers.get(anchor)?.push(key);
  }
  return [...followers].flatMap(([key, after]) => (key === undefined ? after : [key, ...after]));
}

function isSubsequence(part: string[], whole: string[]): boolean {
  const inPart = new Set(part);
  return whole.filter((key) => inPart.has(key)).join() === part.join();
}

/** A hand-edited file may repeat an id. Each repeat gets its own key, so that none is lost. */
function addEntry(entries: Map<string, Entry>, entry: Entry): string {
  let key = JSON.stringify(textOf(entry.fields.id));
  while (entries.has(key)) key += "+";
  entries.set(key, entry);
  return key;
}

/** A new Stage with the body of one that vanished was renamed, and takes the other side's edits with it. */
function underOldKeys(stages: Map<string, Entry>, base: Map<string, Entry>): Map<string, Entry> {
  const vanished = new Map<unknown, string>();
  for (const [key, { fields }] of base) if (!stages.has(key) && fields.body) vanished.set(fields.body, key);
  return new Map(
    [...stages].map(([key, entry]) => {
      const oldKey = base.has(key) ? undefined : vanished.get(entry.fields.body);
      if (oldKey) vanished.delete(entry.fields.body);
      return [oldKey ?? key, entry];
    }),
  );
}
