import { isUtf8 } from "node:buffer";

/**
 * A path from the workspace root with `/` separators, one character per byte (Latin-1), because file names need
 * not be UTF-8. Such strings compare and sort as Git compares paths.
 */
export type BytePath = string;

const NON_ASCII = /[\u0080-\uffff]/;

export function toBytePath(text: string): BytePath {
  return NON_ASCII.test(text) ? Buffer.from(text).toString("latin1") : text;
}

/** The path as text. In a name that is not UTF-8, each high byte is spelled `\xNN`. */
export function pathText(path: BytePath): string {
  const bytes = Buffer.from(path, "latin1");
  return isUtf8(bytes)
    ? bytes.toString()
    : path.replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
}

/** Gives a function from a path in the workspace to the form that `node:fs` takes. */
export function diskPaths(root: string): (path: BytePath) => string | Buffer {
  const prefix = `${root}/`;
  const bytePrefix = toBytePath(prefix);
  return (path) => (NON_ASCII.test(path) ? Buffer.from(bytePrefix + path, "latin1") : prefix + path);
}

/** The folders above a path, outermost first: `a` and `a/b` for `a/b/c`. */
export function ancestorsOf(path: BytePath): BytePath[] {
  const ancestors: BytePath[] = [];
  for (let slash = path.indexOf("/"); slash > 0; slash = path.indexOf("/", slash + 1)) {
    ancestors.push(path.slice(0, slash));
  }
  return ancestors;
}
