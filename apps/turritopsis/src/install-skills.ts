import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { AppError, unlessMissing, writeFileAtomic } from "@turnal/platform";

/** Beside `dist`, in the repository and in the installed package. */
const BUNDLED = fileURLToPath(new URL("../skills", import.meta.url));
const PREFIX = "turritopsis-";
const BASE_SKILL = `${PREFIX}onboarding`;

export interface InstalledSkill {
  skill: string;
  path: string;
  /** `kept` is a copy that differs from ours, and was left alone. */
  action: "installed" | "unchanged" | "replaced" | "kept";
}

export function bundledSkills(): { name: string; description: string }[] {
  return readdirSync(BUNDLED)
    .sort()
    .map((name) => ({
      name,
      description: readFileSync(join(BUNDLED, name, "SKILL.md"), "utf8").match(/^description: (.*)/m)?.[1] ?? "",
    }));
}

/** Copies skills into each folder. The packs build on the onboarding skill, so it always comes along. */
export function installSkills(typed: string[], folders: string[], force: boolean): InstalledSkill[] {
  const known = bundledSkills().map(({ name }) => name);
  const chosen = typed.flatMap((word) => {
    const matches = known.filter((name) => word === "all" || name === word || name === PREFIX + word);
    if (matches.length > 0) return matches;
    throw new AppError("usage", `Unknown skill: ${word}`, { hint: `Choose from ${known.join(", ")} and all.` });
  });
  return folders.flatMap((folder) =>
    [...new Set([BASE_SKILL, ...chosen])].map((skill) => copySkill(skill, join(folder, skill), force)),
  );
}

function copySkill(skill: string, path: string, force: boolean): InstalledSkill {
  const source = join(BUNDLED, skill);
  const files = readdirSync(source, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => ({ target: join(path, relative(source, file)), bytes: readFileSync(file) }));
  const differing = files.filter(({ target, bytes }) => !unlessMissing(() => readFileSync(target))?.equals(bytes));
  if (differing.length === 0) return { skill, path, action: "unchanged" };
  const overwrites = differing.some(({ target }) => existsSync(target));
  if ((overwrites && !force) || lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
    return { skill, path, action: "kept" };
  for (const { target, bytes } of differing) writeFileAtomic(target, bytes, { followLink: false, durable: false });
  return { skill, path, action: overwrites ? "replaced" : "installed" };
}
