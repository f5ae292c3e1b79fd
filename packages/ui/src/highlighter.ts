// Loaded on first use: the grammars are as large as the rest of an app.
import type { Root, RootContent } from "hast";
import { common, createLowlight } from "lowlight";

export interface Token {
  text: string;
  class?: string | undefined;
}

const lowlight = createLowlight(common);

export function tokenize(lines: string[], language: string): Token[][] | undefined {
  if (!lowlight.registered(language)) return undefined;
  const result: Token[][] = [[]];
  const visit = (node: Root | RootContent, inherited?: string): void => {
    if (node.type === "text") {
      node.value.split("\n").forEach((text, at) => {
        if (at > 0) result.push([]);
        if (text) result.at(-1)?.push({ text, class: inherited });
      });
    } else if ("children" in node) {
      const own = node.type === "element" ? (node.properties.className as string[] | undefined)?.[0] : undefined;
      for (const child of node.children) visit(child, own ?? inherited);
    }
  };
  visit(lowlight.highlight(language, lines.join("\n")));
  return result;
}
