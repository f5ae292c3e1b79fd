import { STORE_FOLDER } from "@turnal/workspace";
import { expand } from "brace-expansion";
import { ancestorsOf, type BytePath, toBytePath } from "../byte-path.js";
import { IgnoreRules } from "./ignore-rules.js";

/** The exclusion rules that come from outside the workspace's own files. */
export interface SurfaceRules {
  /** Weakest first. `prefix` leads from the folder that the rules are relative to, down to the workspace root. */
  outer: { prefix: BytePath; text: string }[];
  denyGlobs: string[];
  ignoreCase: boolean;
}

/** The ignore files in force in one folder, nearest first. */
export interface RuleChain {
  rules: IgnoreRules;
  /** Turns a workspace path into one relative to the file's folder. */
  relative(path: BytePath): BytePath;
  outer: RuleChain | undefined;
}

const RESTORE_TEMPORARY = /^\.turnal-[0-9a-f]{12}\.tmp$/;

/** Names that are never captured or restored, at any depth. */
export function isReservedName(name: BytePath): boolean {
  if (name.charCodeAt(0) !== 0x2e) return false;
  const folded = process.platform === "linux" ? name : name.toLowerCase();
  return folded === ".git" || folded === STORE_FOLDER || RESTORE_TEMPORARY.test(name);
}

/** The name under which a restore prepares a file beside its target. */
export function restoreTemporaryName(commit: string): BytePath {
  return `.turnal-${commit.slice(0, 12)}.tmp`;
}

export function isIgnored(chain: RuleChain | undefined, path: BytePath, name: BytePath, isFolder: boolean): boolean {
  for (let link = chain; link; link = link.outer) {
    const verdict = link.rules.judge(link.relative(path), name, isFolder);
    if (verdict !== undefined) return verdict;
  }
  return false;
}

/** Decides which paths belong in a checkpoint. Rules are compiled on first use: most snapshots judge no new path. */
export class Surface {
  readonly rules: SurfaceRules;
  readonly #compiled = new Map<string, IgnoreRules>();
  #deny: IgnoreRules | undefined;

  constructor(rules: SurfaceRules) {
    this.rules = rules;
  }

  outerChain(): RuleChain | undefined {
    return this.rules.outer.reduce<RuleChain | undefined>(
      (outer, { prefix, text }) => this.#link(outer, text, (path) => prefix + path),
      undefined,
    );
  }

  /** The chain inside `folder`, given that folder's own ignore file. */
  chainIn(outer: RuleChain | undefined, folder: BytePath, text: string | undefined): RuleChain | undefined {
    return text ? this.#link(outer, text, (path) => path.slice(folder.length)) : outer;
  }

  deniesEntry(path: BytePath, name: BytePath, isFolder: boolean): boolean {
    if (!this.#deny) {
      const globs = this.rules.denyGlobs.flatMap((glob) => expand(glob.replace(/^(!?)\.\//, "$1/")));
      this.#deny = new IgnoreRules(toBytePath(globs.join("\n").replace(/^#/gm, "\\#")), this.rules.ignoreCase);
    }
    return this.#deny.judge(path, name, isFolder) === true;
  }

  /** Whether a file, or a folder above it, matches the deny globs. */
  denies(path: BytePath): boolean {
    return [...ancestorsOf(path), path].some((entry) => this.deniesEntry(entry, nameOf(entry), entry !== path));
  }

  /** Whether a file, or a folder above it, is ignored, given each folder's ignore file. */
  ignores(path: BytePath, ignoreFiles: Map<BytePath, string>): boolean {
    let chain = this.outerChain();
    return [...ancestorsOf(path), path].some((entry) => {
      const name = nameOf(entry);
      const folder = entry.slice(0, -name.length);
      chain = this.chainIn(chain, folder, ignoreFiles.get(folder));
      return isIgnored(chain, entry, name, entry !== path);
    });
  }

  #link(outer: RuleChain | undefined, text: string, relative: RuleChain["relative"]): RuleChain {
    const compile = (): IgnoreRules => {
      const rules = this.#compiled.get(text) ?? new IgnoreRules(text, this.rules.ignoreCase);
      this.#compiled.set(text, rules);
      return rules;
    };
    let rules: IgnoreRules | undefined;
    return {
      get rules(): IgnoreRules {
        rules ??= compile();
        return rules;
      },
      relative,
      outer,
    };
  }
}

function nameOf(path: BytePath): BytePath {
  return path.slice(path.lastIndexOf("/") + 1);
}
