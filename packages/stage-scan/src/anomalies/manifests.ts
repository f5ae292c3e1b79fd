import { parse as parseToml } from "smol-toml";
import { folderOf, nameOf } from "../file-kinds.js";
import type { Inventory } from "../inventory.js";
import { readStart } from "../read-start.js";

export interface Manifest {
  path: string;
  folder: string;
  language: "script" | "python";
  name: string | undefined;
  /** Needed at run time. */
  dependencies: string[];
  /** The whole file, where tools, scripts and optional dependencies are named too. */
  text: string;
}

/** The package.json, pyproject.toml and requirements files. One that does not parse declares nothing. */
export function readManifests({ root, live }: Inventory): Manifest[] {
  return live.flatMap((path) => {
    if (!/(?:^|\/)(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements[^/]*\.txt)$/.test(path)) return [];
    const text = readStart(root, path, 1_000_000)?.text ?? "";
    const language = path.endsWith(".json") ? "script" : "python";
    return { path, folder: folderOf(path), language, text, ...declared(nameOf(path), text) };
  });
}

function declared(file: string, text: string): Pick<Manifest, "name" | "dependencies"> {
  try {
    if (file === "package.json") {
      const { name, dependencies } = JSON.parse(text);
      return { name: typeof name === "string" ? name : undefined, dependencies: Object.keys(dependencies ?? {}) };
    }
    if (file === "pyproject.toml") {
      const { project, tool } = parseToml(text) as {
        project?: { dependencies?: string[] };
        tool?: { poetry?: { dependencies?: object } };
      };
      const required = [...(project?.dependencies ?? []), ...Object.keys(tool?.poetry?.dependencies ?? {})];
      const names = required.flatMap((requirement) => requirement.match(/^[\w.-]+/)?.[0] ?? []);
      return { name: undefined, dependencies: names.filter((name) => name !== "python") };
    }
  } catch {
    // Templates and test fixtures often hold broken manifests on purpose.
  }
  return { name: undefined, dependencies: [] };
}

/** Distributions that are imported under a name that shares no word with their own. */
const PYTHON_MODULES: Record<string, string> = {
  pillow: "pil",
  beautifulsoup4: "bs4",
  "scikit-learn": "sklearn",
  "scikit-image": "skimage",
  "opencv-python": "cv2",
  protobuf: "google",
  setuptools: "pkg_resources",
  djangorestframework: "rest_framework",
};

/** Whether a Python requirement is likely to provide a module, as `PyYAML` does `yaml`. */
export function provides(requirement: string, module: string): boolean {
  const [name, wanted] = [requirement.toLowerCase(), module.toLowerCase()];
  const letters = (text: string): string => text.replace(/[^a-z\d]/g, "");
  return (
    PYTHON_MODULES[name] === wanted || (letters(name).includes(letters(wanted)) && wanted.length > 2) || name === wanted
  );
}
