import { type Dirent, readdirSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { readTextFile, writeFileAtomic } from "@turnal/platform";
import { isEnvFileName, Redactor, secretEnvValues } from "@turnal/redaction";
import type { Workspace } from "@turnal/workspace";
import { toBytePath } from "../byte-path.js";
import { Surface } from "./surface.js";

// Env files are usually ignored, so no snapshot knows of them. The search for them is small enough for a hook.
const SEARCH_DEPTH = 4;
const MOST_FOLDERS = 500;
const SEARCH_EVERY_MS = 600_000;
const SKIPPED_FOLDERS = /^(?:\.(?!devcontainer$|vercel$)|(?:node_modules|vendor|target|dist|build|venv)$)/;
const MOST_FILES = 200;
const MAX_FILE_BYTES = 1 << 20;
const MOST_MENTIONS = 20;

/** Knows the values in a workspace's denied env files. They stay in memory; only the files' paths are kept on disk. */
export class EnvSecrets {
  readonly #root: string;
  readonly #listPath: string;
  readonly #files = new Map<string, { stamp: string; values: string[] }>();
  #list: { searchedAt: number; paths: string[] } | undefined;
  #surface: Surface | undefined;

  constructor({ root, layout }: Workspace) {
    this.#root = root;
    this.#listPath = join(layout.runtime, "env-files.json");
  }

  /** A redactor for the files as they are now, including any that a hook's payload names or is about to write. */
  redactor(denyGlobs: string[], payload?: { bytes: Uint8Array; value: unknown }): Redactor {
    if (this.#surface?.rules.denyGlobs !== denyGlobs)
      this.#surface = new Surface({ outer: [], denyGlobs, ignoreCase: false });
    const surface = this.#surface;
    const denies = (path: string): boolean => surface.denies(toBytePath(path));
    const mentioned = payload ? this.#mentionedIn(payload.bytes, payload.value).filter(denies) : [];
    const atTop = (attempt(() => readdirSync(this.#root)) ?? []).filter(isEnvFileName);
    const paths = new Set([...atTop, ...this.#nestedFiles(mentioned)]);
    const values = [...paths].filter(denies).flatMap((path) => this.#valuesOf(path));
    if (mentioned.length > 0) values.push(...valuesBeingWritten(payload?.value));
    return new Redactor({ knownValues: values.filter((value) => !this.#root.includes(value)) });
  }

  #mentionedIn(payload: Uint8Array, value: unknown): string[] {
    const bytes = Buffer.from(payload.buffer, payload.byteOffset, payload.length);
    const cwd = (value as { cwd?: unknown } | null | undefined)?.cwd;
    const paths = new Set<string>();
    for (let at = bytes.indexOf(".env"); at >= 0 && paths.size < MOST_MENTIONS; at = bytes.indexOf(".env", at + 4)) {
      if (/^(?:process|rt\.meta)$/.test(bytes.toString("latin1", at - 7, at))) continue;
      const before = bytes.toString("utf8", Math.max(0, at - 300), at).replaceAll("\\\\", "/");
      const word =
        (before.split(/\\[nt]|[\s"'`=<>(]/).at(-1) ?? "") + bytes.toString("latin1", at, at + 60).split(/[^\w.-]/)[0];
      const path = relative(this.#root, resolve(typeof cwd === "string" ? cwd : this.#root, word)).replaceAll(sep, "/");
      const name = word.slice(word.lastIndexOf("/") + 1);
      // Where the path cannot be told, as with a space in it, the name alone still starts a search.
      if (isEnvFileName(name)) paths.add(path.startsWith("../") || isAbsolute(path) ? name : path);
    }
    return [...paths];
  }

  #nestedFiles(mentioned: string[]): string[] {
    this.#list ??= this.#readList();
    if (mentioned.length === 0 && Date.now() - this.#list.searchedAt < SEARCH_EVERY_MS) return this.#list.paths;
    const named = [...mentioned, ...this.#list.paths].filter((path) => this.#stampOf(path));
    this.#list = { searchedAt: Date.now(), paths: [...new Set([...named, ...this.#search()])].slice(0, MOST_FILES) };
    attempt(() => writeFileAtomic(this.#listPath, JSON.stringify(this.#list), { durable: false, mode: 0o600 }));
    return this.#list.paths;
  }

  #readList(): { searchedAt: number; paths: string[] } {
    return attempt(() => JSON.parse(readTextFile(this.#listPath) ?? "")) ?? { searchedAt: 0, paths: [] };
  }

  #search(): string[] {
    const found: string[] = [];
    const folders = [""];
    for (const folder of folders) {
      const goesDeeper = folder.split("/").length <= SEARCH_DEPTH;
      for (const entry of this.#entriesOf(folder)) {
        if (!entry.isDirectory()) {
          if (isEnvFileName(entry.name)) found.push(folder + entry.name);
        } else if (goesDeeper && folders.length < MOST_FOLDERS && !SKIPPED_FOLDERS.test(entry.name)) {
          folders.push(`${folder}${entry.name}/`);
        }
      }
    }
    return found;
  }

  #entriesOf(folder: string): Dirent[] {
    return attempt(() => readdirSync(join(this.#root, folder), { withFileTypes: true })) ?? [];
  }

  /** Unset for anything but a small file: reading a named pipe, as some password managers mount, would hang the hook. */
  #stampOf(path: string): string | undefined {
    const stats = attempt(() => statSync(join(this.#root, path), { throwIfNoEntry: false }));
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : undefined;
  }

  #valuesOf(path: string): string[] {
    const stamp = this.#stampOf(path);
    if (!stamp) return [];
    if (this.#files.get(path)?.stamp !== stamp) {
      this.#files.set(path, {
        stamp,
        values: secretEnvValues(attempt(() => readTextFile(join(this.#root, path))) ?? ""),
      });
    }
    return this.#files.get(path)?.values ?? [];
  }
}

/** The values in a call that writes to an env file, which the file does not hold yet, or no longer. */
function valuesBeingWritten(payload: unknown): string[] {
  const inputs = Object.entries(payload ?? {}).filter(([field]) => /input$|args$|^command$/i.test(field));
  const texts = inputs.flatMap(([, input]) => (typeof input === "string" ? input : Object.values(input ?? {})));
  const namesEnvFile = texts.some(
    (text) => typeof text === "string" && /(?:[/\\]|>\s*|^)\.env[\w.-]*(?:["']?\s|$)/.test(text),
  );
  if (!namesEnvFile) return [];
  const lines = texts.join("\n").match(/\b[A-Z][A-Z\d_]{0,80}=(?:"[^"\n]+"|'[^'\n]+'|[^\s"']+)/g) ?? [];
  return lines.slice(0, MOST_FILES).flatMap(secretEnvValues);
}

/** A file that cannot be read cannot be printed by the agent either, and must not cost an event. */
function attempt<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
