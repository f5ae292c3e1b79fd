import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Token } from "./highlighter.js";
import { signal } from "./signal.js";

/** Some grammars take quadratic time, so more than this stays plain. */
const MAX_HIGHLIGHTED = { line: 1000, total: 200_000 };
const HIDDEN_CHARACTERS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

const highlighter = signal<typeof import("./highlighter.js") | undefined>(undefined);

/** Spells out control characters and the marks that reorder text, so that code reads as it runs. */
export function inert(text: string): string {
  return text
    .replace(/\r$/gm, "")
    .replace(
      HIDDEN_CHARACTERS,
      (character) => `‹U+${character.charCodeAt(0).toString(16).padStart(4, "0").toUpperCase()}›`,
    );
}

export function languageOf(path: string): string {
  return path.replace(/^.*[./]/s, "").toLowerCase();
}

/** Each block's lines as tokens: plain at first, and coloured once the grammars have arrived. */
export function useHighlighted(blocks: string[][], language: string): Token[][][] {
  const loaded = highlighter.use();
  return useMemo(() => {
    if (!loaded && language) import("./highlighter.js").then(highlighter.set, () => {});
    let total = 0;
    return blocks.map((lines) => {
      total += lines.reduce((sum, line) => sum + line.length, 0);
      const fits = total <= MAX_HIGHLIGHTED.total && lines.every((line) => line.length <= MAX_HIGHLIGHTED.line);
      return (fits && language && loaded?.tokenize(lines, language)) || lines.map((text) => [{ text }]);
    });
  }, [blocks, language, loaded]);
}

/** One line. The `marks` are ranges of its characters, in order. */
export function Highlighted({
  tokens = [],
  marks = [],
}: {
  tokens: Token[] | undefined;
  marks?: [number, number][] | undefined;
}): VNode {
  const edges = marks.flat();
  const pieces: ComponentChildren[] = [];
  let [position, passed] = [0, 0];
  for (const token of tokens) {
    for (let rest = token.text; rest; ) {
      while ((edges[passed] ?? Infinity) <= position) passed++;
      const text = rest.slice(0, (edges[passed] ?? Infinity) - position);
      const classes = `${token.class ?? ""}${passed % 2 ? " changed" : ""}`;
      pieces.push(classes ? <span class={classes}>{text}</span> : text);
      rest = rest.slice(text.length);
      position += text.length;
    }
  }
  return <>{pieces}</>;
}

export function Code({ text, language = "" }: { text: string; language?: string }): VNode {
  const [lines = []] = useHighlighted(
    useMemo(() => [inert(text).replace(/\n$/, "").split("\n")], [text]),
    language,
  );
  return <pre class="code">{lines.map((tokens, at) => [<Highlighted key={at} tokens={tokens} />, "\n"])}</pre>;
}
