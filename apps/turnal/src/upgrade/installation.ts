// Where this copy of Turnal came from. Hooks load this file, so it judges by paths alone.
import { basename, dirname, join, resolve, sep } from "node:path";

export const NPM_PACKAGE = "@turnal/cli";
/** The installers unpack each release into a folder of its own in here, beside the `turnal` command. */
export const RELEASES_FOLDER = ".turnal-releases";
export const PACKAGE_FOLDER: string = resolve(__filename, "../..");

/** An archive carries its own Node. */
const isStandalone = dirname(process.execPath) === PACKAGE_FOLDER;
const isFromNpm = PACKAGE_FOLDER.endsWith(join(sep, "node_modules", NPM_PACKAGE));

export const INSTALL_SOURCE: "standalone" | "npm" | "source" = isStandalone
  ? "standalone"
  : isFromNpm
    ? "npm"
    : "source";

/** The link to the release in use, if an installer put this copy in place. Unlike the release, it outlasts upgrades. */
export const CURRENT_LINK: string | undefined =
  isStandalone && basename(dirname(PACKAGE_FOLDER)) === RELEASES_FOLDER
    ? resolve(PACKAGE_FOLDER, "../current")
    : undefined;

/** A file of this installation, by a path that stays valid after an upgrade. */
export function lastingPath(path: string): string {
  return CURRENT_LINK ? CURRENT_LINK + path.slice(PACKAGE_FOLDER.length) : path;
}
