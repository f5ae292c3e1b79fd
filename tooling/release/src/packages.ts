import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY: string = fileURLToPath(new URL("../../..", import.meta.url));

export interface Package {
  name: string;
  folder: string;
  /** It can be imported, and not only run. */
  isLibrary: boolean;
}

export function publishablePackages(): Package[] {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(join(REPOSITORY, group)).map((name) => join(REPOSITORY, group, name)))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .flatMap((folder) => {
      const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
      return manifest.private ? [] : { name: manifest.name, folder, isLibrary: "exports" in manifest };
    });
}

/** The folder of a dependency, as the package in `dependent` finds it. */
export function installedPackage(name: string, dependent: string): string {
  const candidates = createRequire(join(dependent, "package.json")).resolve.paths(name) ?? [];
  return realpathSync(candidates.map((folder) => join(folder, name)).find(existsSync) ?? name);
}

/** The TypeScript examples in a package's README, by a file name for each. */
export function readmeExamples(name: string, folder: string): Record<string, string> {
  const blocks = [...readFileSync(join(folder, "README.md"), "utf8").matchAll(/^```ts\n(.*?)^```/gms)];
  return Object.fromEntries(blocks.map(([, code = ""], at) => [`${name}/example-${at + 1}.ts`, code]));
}
