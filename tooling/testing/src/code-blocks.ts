export interface CodeBlock {
  language: string;
  /** The word after the language, which names the file that the block shows. */
  file: string | undefined;
  text: string;
}

export function codeBlocks(markdown: string): CodeBlock[] {
  return [...markdown.matchAll(/^```(\w+)(?: (\S+))?\n([\s\S]*?)^```$/gm)].map(
    ([, language = "", file, text = ""]) => ({ language, file, text }),
  );
}

export function commandsIn({ language, text }: CodeBlock): string[] {
  return language === "sh" ? text.split("\n").filter((line) => line && !line.startsWith("#")) : [];
}
