import { isAbsolute, posix, relative, sep } from "node:path";

const MAX_PATH_LENGTH = 400;
const QUOTED = /`([^`\n]+)`|\]\(<?([^()<>\n]+)>?\)/g;
const BARE = /(?<![\w@./\\:~-])[\w@./\\-]+\.\w+/g;
/** A line, a range, an anchor or a symbol after a file's name. */
const PLACE = /(?:#.*|::.*|:\d[\d:,-]*|:[A-Za-z_][\w.]*(?:\(\))?)$/;

/** Everything in a body that could be the path of a project file, from the project's root with forward slashes. */
export function citedPaths(body: string, projectRoot: string): string[] {
  const quoted = [...body.matchAll(QUOTED)].map(([, code, link]) => code ?? link?.replaceAll("%20", " ") ?? "");
  const words = [...quoted, ...(body.match(BARE) ?? [])];
  return [...new Set(words.flatMap((word) => projectPath(word.trim(), projectRoot) ?? []))];
}

/** A typed path from the project's root, without a line or anchor, or `undefined` if it cannot be cited. */
export function projectPath(word: string, projectRoot: string): string | undefined {
  if (word.length > MAX_PATH_LENGTH || word.includes("://")) return undefined;
  const file = word.replace(PLACE, "");
  const path = posix.normalize(
    (isAbsolute(file) ? relative(projectRoot, file).replaceAll(sep, "/") : file).replaceAll("\\", "/"),
  );
  return isCitable(path) ? path : undefined;
}

/** Inside the project, and outside the stores: knowledge is no evidence for itself. */
export function isCitable(path: string): boolean {
  return !/^$|^[/~]|^\.$|\/$|[\p{Cc}\\:*?"<>|]|(?:^|\/)(?:\.\.|\.git|\.turritopsis|\.turnal)(?:\/|$)/iu.test(path);
}

/** Whether a word can only be meant as a file, unlike `config.port`, `and/or` or `example.com/a.html`. */
export function looksLikeFile(path: string): boolean {
  return /^\.?[\p{L}\p{N}_-]+\/(?:[\p{L}\p{N}_@.-]+\/)*[\p{L}\p{N}_.-]+\.[a-z][a-z\d]{0,6}$/u.test(path);
}
