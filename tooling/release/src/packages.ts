import { existsSync, readdirSync, readFileSync } from "node:fs";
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
