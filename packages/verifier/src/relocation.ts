import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { type BytePath, toBytePath } from "@turnal/checkpoint-store";
import { isInside, realPath } from "@turnal/platform";

/** Turns whatever leads into the live workspace into the same place in a copy of it. */
export class Relocation {
  readonly #root: string;
  readonly #copy: string;
  readonly #mentions: RegExp;

  constructor(root: string, copy: string) {
    this.#root = root;
    this.#copy = copy;
    // The shell may know the workspace by a path that leads through a link.
    const shellRoot = resolve(process.env.PWD ?? root, relative(process.cwd(), root));
    const spellings = new Set([root, toBytePath(root), ...(realPath(shellRoot) === root ? [shellRoot] : [])]);
    const escaped = [...spellings].map((path) => path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.#mentions = new RegExp(`(?<![\\w.-])(?:${escaped.join("|")})(?=$|[/\\\\:;"'\\s])`, "g");
  }

  text(text: string): string {
    return text.replace(this.#mentions, () => this.#copy);
  }

  bytes(bytes: Buffer): Buffer {
    return Buffer.from(
      bytes.toString("latin1").replace(this.#mentions, () => toBytePath(this.#copy)),
      "latin1",
    );
  }

  /** A link into the workspace stays inside the copy, and one that leads elsewhere still leads there. */
  link(path: BytePath, target: BytePath): BytePath {
    const decode = (bytes: BytePath): string => Buffer.from(bytes, "latin1").toString();
    const folder = dirname(join(this.#root, decode(path)));
    const written = decode(target);
    if (!isAbsolute(written) && !join(relative(this.#root, folder), written).startsWith("..")) return target;
    const named = resolve(folder, written);
    const reached = isInside(this.#root, named) ? named : realPath(named);
    if (isInside(this.#root, reached)) return toBytePath(relative(folder, reached) || ".");
    // From a folder above the workspace, the way leads back down into it.
    return toBytePath(isInside(reached, this.#root) ? dirname(this.#copy) : named);
  }

  /** The environment, with nothing that would lead Git or a search path to the live workspace. */
  env(inherited: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const env: NodeJS.ProcessEnv = {};
    for (const [name, value = ""] of Object.entries(inherited)) {
      const moved = this.text(value);
      if (!/^GIT_/i.test(name))
        env[name] = moved !== value && /^(TMPDIR|TMP|TEMP)$/i.test(name) ? dirname(this.#copy) : moved;
    }
    return { ...env, PWD: this.#copy, GIT_CEILING_DIRECTORIES: dirname(this.#copy) };
  }
}
