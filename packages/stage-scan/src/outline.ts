import { type Language, languageOf } from "./file-kinds.js";

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const pattern = (source: string): RegExp => new RegExp(`^${source.replaceAll("NAME", NAME)}`, "u");
const modifiers = (words: string): string =>
  String.raw`\s*(?:@\w+(?:\([^)]*\))? )*(?:(?:${words.replaceAll(" ", "|")}) )*`;

const JVM = "public protected private internal static final abstract sealed open partial readonly unsafe";
/** A member that others can call: access, type, name and an opening bracket. */
const METHOD = pattern(String.raw`\s+(?:public|protected|internal) [^=(;]*?[\w>\]?] (?<name>NAME)(?:<[^(]*>)?\(`);

// One line at a time, and no parser: an outline has only to say where to look. A match without `kind` is a function.
const DECLARATIONS: Record<Language, RegExp[]> = {
  script: [
    pattern(
      "(?:export )?(?:default )?(?:declare )?(?:abstract )?(?:const )?(?<kind>class|interface|enum|type|namespace) (?<name>NAME)",
    ),
    pattern("(?:export )?(?:default )?(?:declare )?(?:async )?function[ *]+(?<name>NAME)"),
    pattern(
      String.raw`(?:(?:export )?(?:const|let|var) |(?:module\.)?exports\.|NAME\.(?:prototype\.)?)(?<name>NAME) ?= ?(?:async )?(?:function\b|\(.*=>|NAME =>)`,
    ),
    pattern("export (?<kind>const|let|var) (?<name>NAME)"),
  ],
  python: [pattern("(?<kind>class) (?<name>NAME)"), pattern(String.raw`(?: {4}|\t)?(?:async )?def (?!_)(?<name>NAME)`)],
  go: [pattern("(?<kind>type) (?<name>NAME)"), pattern(String.raw`func (?:\([^)]*\) )?(?<name>NAME)`)],
  rust: [
    pattern(
      String.raw`(?:pub(?:\([^)]*\))? )?(?:unsafe )?(?<kind>struct|enum|trait|union|type|mod|macro_rules!) (?<name>NAME)`,
    ),
    pattern(String.raw`(?:\s*pub(?:\([^)]*\))? )?(?:(?:const|async|unsafe|extern "C") )*fn (?<name>NAME)`),
  ],
  java: [pattern(`${modifiers(JVM)}@?(?<kind>class|interface|enum|record) (?<name>NAME)`), METHOD],
  kotlin: [
    pattern(
      `${modifiers(`${JVM} data enum annotation value inner fun`)}(?<kind>class|interface|object|typealias) (?<name>NAME)`,
    ),
    pattern(
      String.raw`${modifiers("public internal open abstract override suspend inline operator infix")}fun (?:<[^>]*> )?(?:[\w<>?]+\.)?(?<name>NAME)`,
    ),
  ],
  c: [
    pattern(
      String.raw`(?:typedef |template ?<.*> ?)?(?<kind>struct|class|enum|union|namespace) (?:class |[A-Z_]{3,} (?=\w))?(?<name>NAME)\s*(?:final\s*)?(?:[:{]|$)`,
    ),
    pattern(
      String.raw`(?!(?:typedef|return|else|using|__attribute__)\b|\w+\(.*\);)(?:\w[\w:<>,*& \t]*[ \t*&])?(?![A-Z_\d]+\b\s*\()(?<name>(?:NAME::)*~?NAME) ?\((?!\*)`,
    ),
  ],
  csharp: [
    pattern(`${modifiers(JVM)}(?<kind>class|interface|enum|struct|record)(?: struct| class)? (?<name>NAME)`),
    METHOD,
  ],
  swift: [
    pattern(
      `${modifiers(`${JVM} fileprivate indirect`)}(?<kind>class|struct|enum|protocol|actor|extension) (?!func |var )(?<name>NAME)`,
    ),
    pattern(`${modifiers("public open internal static class final override mutating nonisolated")}func (?<name>NAME)`),
  ],
  ruby: [
    pattern(String.raw`\s*(?<kind>class|module) (?<name>[A-Z][\w:]*)`),
    pattern(String.raw`\s*def (?:self\.)?(?<name>NAME[?!=]?)`),
  ],
  php: [
    pattern(`${modifiers("final abstract readonly")}(?<kind>class|interface|trait|enum) (?<name>NAME)`),
    pattern(`${modifiers("public protected static final abstract")}function &?(?<name>NAME)`),
  ],
  shell: [pattern(String.raw`function (?<name>[\w-]+)`), pattern(String.raw`(?<name>[\w-]+) ?\(\)`)],
  sql: [/^create (?:or replace )?(?<kind>table|view|function|procedure|type) (?:if not exists )?["`]?(?<name>[\w.]+)/i],
};

const LONGEST_LINE = 300;

/** The declarations of a source file, such as `class Cart` and `total()`. Names only, so no value can leak. */
export function outline(path: string, text: string): string[] {
  const language = languageOf(path);
  if (!language) return [];
  const comments = language === "python" ? /"""[\s\S]*?(?:"""|$)/g : /^[ \t]*\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/gm;
  const found = new Set<string>();
  for (const line of text.replace(comments, "").split(/\r?\n/)) {
    for (const declaration of DECLARATIONS[language]) {
      const { kind, name } = declaration.exec(line.slice(0, LONGEST_LINE))?.groups ?? {};
      if (!name) continue;
      found.add(kind ? `${kind.toLowerCase()} ${name}` : `${name}()`);
      break;
    }
  }
  return [...found];
}
