import { isAbsolute, relative, resolve, sep } from "node:path";
import { AppError } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";

/** Turns paths as the user typed them, from the current folder, into paths from the workspace root. */
export function workspacePaths({ root }: Workspace, typed: string[] = []): string[] {
  // The shell's idea of the current folder may lead through a link.
  const shellRoot = resolve(process.env.PWD ?? root, relative(process.cwd(), root));
  const isOutside = (path: string): boolean => path === ".." || path.startsWith(`..${sep}`) || isAbsolute(path);
  return typed.map((path) => {
    const inside = [root, shellRoot].map((base) => relative(base, resolve(path))).find((found) => !isOutside(found));
    if (path !== "" && inside !== undefined) return inside.replaceAll(sep, "/");
    throw new AppError("path-outside", `"${path}" is not a path inside ${root}.`, {
      hint: "Name a file or folder in the project.",
    });
  });
}
