import { readStored, writeStored } from "@turnal/ui";
import { merge } from "node-diff3";

export interface Version {
  revision: string;
  body: string;
}

/** What a person has typed, and the version that they began from. */
export interface Draft {
  base: Version;
  text: string;
  reason: string;
}

// One port serves different projects on different days.
const keyOf = (store: string, id: string): string => `draft ${store} ${id}`;

/** A text area has only line feeds. */
export const asTyped = (body: string): string => body.replace(/\r\n?/g, "\n");
export const asStored = ({ base, text }: Draft): string =>
  base.body.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
export const isEdited = ({ base, text }: Draft): boolean => text !== asTyped(base.body);

export function readDraft(store: string, id: string): Draft | undefined {
  const stored = readStored(keyOf(store, id));
  return stored ? JSON.parse(stored) : undefined;
}

/** Gives whether the browser kept it. */
export function keepDraft(store: string, id: string, draft: Draft | undefined): boolean {
  return writeStored(keyOf(store, id), draft && isEdited(draft) ? JSON.stringify(draft) : undefined);
}

/** Both sets of changes. Lines that both changed stand between conflict markers. */
export function mergedText({ base, text }: Draft, theirs: Version): string {
  const [yours, original, saved] = [text, base.body, theirs.body].map((body) => asTyped(body).split("\n")) as [
    string[],
    string[],
    string[],
  ];
  return merge(yours, original, saved, { label: { a: "yours", b: "saved" } }).result.join("\n");
}
