// The installers' last step, run by the release that they have just unpacked: it tests itself, and then takes over.
import { existsSync, lstatSync, readdirSync, realpathSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import {
  AppError,
  flushFiles,
  shellWord,
  toAppError,
  unlessMissing,
  withLock,
  writeFileAtomic,
} from "@turnal/platform";
import { BUILD_INFO } from "../build-info.js";
import { printError } from "../terminal/output.js";
import { CURRENT_LINK, lastingPath, PACKAGE_FOLDER, RELEASES_FOLDER } from "./installation.js";
import { ADDRESS_FILE } from "./upgrader.js";

const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
const IS_WINDOWS = process.platform === "win32";

export async function runActivation([version = "", address = ""]: string[]): Promise<void> {
  try {
    await activate(version, address);
  } catch (error) {
    printError(toAppError(error), false);
    process.exitCode = 1;
  }
}

async function activate(version: string, address: string): Promise<void> {
  const link = CURRENT_LINK;
  if (!link) throw new AppError("usage", "Only install.sh and install.ps1 can activate a release.");
  if (version !== BUILD_INFO.version)
    throw new AppError("wrong-release", `The archive holds turnal ${BUILD_INFO.version}, and not ${version}.`);
  // This and the lock load both native modules, which is where a release for another system fails.
  new (createRequire(__filename)("better-sqlite3"))(":memory:").close();
  const releases = dirname(link);
  await withLock(join(releases, "lock"), { purpose: "install" }, async () => {
    const files = readdirSync(PACKAGE_FOLDER, { recursive: true, withFileTypes: true }).filter((file) => file.isFile());
    // Windows cannot open a running program to flush it.
    await flushFiles(files.filter(({ name }) => name !== "node.exe").map((file) => join(file.parentPath, file.name)));
    writeFileAtomic(join(PACKAGE_FOLDER, ADDRESS_FILE), `${address}\n`);
    const previous = unlessMissing(() => realpathSync(link));
    writeCommand(dirname(releases));
    replaceLink(link);
    removeOldReleases(releases, [PACKAGE_FOLDER, previous]);
  });
}

/** The one step at which the version changes. Windows cannot rename a link over another. */
function replaceLink(link: string): void {
  const next = `${link}.next`;
  rmSync(next, { force: true });
  symlinkSync(IS_WINDOWS ? PACKAGE_FOLDER : basename(PACKAGE_FOLDER), next, "junction");
  if (IS_WINDOWS) rmSync(link, { force: true });
  renameSync(next, link);
}

function writeCommand(folder: string): void {
  const current = `%~dp0${RELEASES_FOLDER}\\current`;
  const [name, text] = IS_WINDOWS
    ? ["turnal.cmd", `@"${current}\\node.exe" "${current}\\dist\\turnal.cjs" %*\r\n`]
    : ["turnal", `#!/bin/sh\nexec ${[process.execPath, __filename].map(lastingPath).map(shellWord).join(" ")} "$@"\n`];
  // Renamed into place, so that neither the target nor the permissions of an earlier `turnal` matter.
  const prepared = join(PACKAGE_FOLDER, "command");
  writeFileAtomic(prepared, text, { mode: 0o755 });
  renameSync(prepared, join(folder, name));
}

/** The previous release stays, for commands that still run from it. So does one that another installer is unpacking. */
function removeOldReleases(releases: string, keep: (string | undefined)[]): void {
  for (const name of readdirSync(releases).filter((name) => name.startsWith("release-"))) {
    const folder = join(releases, name);
    try {
      const isSpent =
        existsSync(join(folder, ADDRESS_FILE)) || Date.now() - lstatSync(folder).ctimeMs > ABANDONED_AFTER_MS;
      if (isSpent && !keep.includes(folder)) rmSync(folder, { recursive: true });
    } catch {
      // Windows keeps a program that is running. The next upgrade tries again.
    }
  }
}
