import { readdirSync } from "node:fs";
import { isEnvFileName, Redactor, SECRET_FILE_GLOBS, secretEnvValues } from "@turnal/redaction";
import picomatch from "picomatch";
import { isProse, languageOf, nameOf } from "./file-kinds.js";
import { readStart } from "./read-start.js";

const SECRET_WORD = /(?:^|[/._-])(?:secrets?|credentials?|tokens?|private|keys?|passwords?|passwd)(?:[/._-]|$)/i;
const SECRET_NAME = /^\.(?:npmrc|netrc|pypirc|pgpass|htpasswd)$|\.(?:crt|tfstate|tfvars|kdbx)$/i;

/** The last glob that matches decides, and one that starts with `!` takes a file out again. */
function globList(globs: readonly string[]): (path: string) => boolean {
  // As in an ignore file, a bare name matches at any depth, and a folder takes in all that it holds.
  const fromRoot = (glob: string): string => (glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`);
  const rules = globs.map((glob) => ({
    denies: !glob.startsWith("!"),
    pattern: picomatch.makeRe(`${fromRoot(glob.replace(/^!|\/$/g, ""))}{,/**}`, { dot: true, nocase: true }),
  }));
  return (path) => rules.findLast(({ pattern }) => pattern.test(path))?.denies ?? false;
}

/** Tells the files whose text must never leave the project, by their names. */
export function withheldBy(denyGlobs: readonly string[] = []): (path: string) => boolean {
  const [isSecretFile, isDenied] = [globList(SECRET_FILE_GLOBS), globList(denyGlobs)];
  return (path) => {
    const name = nameOf(path);
    if (isEnvFileName(name) || isDenied(path)) return true;
    if (languageOf(path)) return false;
    // A page about keys is documentation, unless it lies among secrets or is named as one.
    if (isProse(path))
      return /(?:^|\/)(?:\.?secrets?|credentials?|private)\/|(?:^|\/)(?:passwords?|credentials?)\.\w+$/i.test(path);
    return isSecretFile(path) || SECRET_NAME.test(name) || (SECRET_WORD.test(path) && name !== "package.json");
  };
}

/** Masks what looks like a secret, and the values of the env files at the project's top wherever they appear. */
export function projectRedactor(root: string, alsoKnown: string[] = []): Redactor {
  const envFiles = readdirSync(root).filter((name) => isEnvFileName(name) && !/example|sample|template/.test(name));
  const values = envFiles.flatMap((name) => secretEnvValues(readStart(root, name, 100_000)?.text ?? ""));
  return new Redactor({ knownValues: [...values, ...alsoKnown] });
}
