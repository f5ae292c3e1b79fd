import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { AppError, readTextFile } from "@turnal/platform";
import { execa, type Options } from "execa";
import validVersion from "semver/functions/valid.js";
import type { Channel } from "../build-info.js";
import { CURRENT_LINK, INSTALL_SOURCE, NPM_PACKAGE, PACKAGE_FOLDER } from "./installation.js";

const LOOKUP_TIMEOUT_MS = 30_000;
const IS_WINDOWS = process.platform === "win32";

export const ADDRESS_FILE = "download-address.txt";

/** One way of getting releases. */
export interface Upgrader {
  newest(channel: Channel): Promise<string>;
  /** What `install` would do, in words. */
  describe(version: string): string;
  install(version: string): Promise<void>;
}

/** Gives nothing for a copy that someone else manages: a checkout, a project's dependency, an unpacked archive. */
export function findUpgrader(): Upgrader | undefined {
  if (CURRENT_LINK) return throughInstaller(resolve(CURRENT_LINK, "../.."));
  if (INSTALL_SOURCE !== "npm") return undefined;
  const prefix = resolve(PACKAGE_FOLDER, IS_WINDOWS ? "../../.." : "../../../..");
  const isGlobal = IS_WINDOWS
    ? existsSync(join(prefix, "turnal.cmd"))
    : PACKAGE_FOLDER === join(prefix, "lib/node_modules", NPM_PACKAGE);
  return isGlobal ? throughNpm(prefix) : undefined;
}

/** npm itself is asked, so that the user's registry, proxy and credentials apply. */
function throughNpm(prefix: string): Upgrader {
  const hint = "Check the network, and the registry that `npm config get registry` names.";
  const common = ["--global", "--prefix", prefix, "--no-update-notifier"];
  return {
    async newest(channel) {
      const field = `dist-tags.${channel === "stable" ? "latest" : channel}`;
      const args = ["view", NPM_PACKAGE, field, "--no-json", "--fetch-retries=0", ...common];
      return checkedVersion(channel, await run("npm", args, hint, { timeout: LOOKUP_TIMEOUT_MS }));
    },
    describe: (version) => `npm install --global --prefix ${prefix} ${NPM_PACKAGE}@${version}`,
    async install(version) {
      const args = ["install", `${NPM_PACKAGE}@${version}`, "--no-audit", "--no-fund", ...common];
      await run("npm", args, `See npm's message. You need write access to ${prefix}.`);
    },
  };
}

/** Each archive holds its installer, so an upgrade is verified exactly as a first install is. */
function throughInstaller(folder: string): Upgrader {
  const address = process.env.TURNAL_RELEASE_BASE_URL || readTextFile(join(PACKAGE_FOLDER, ADDRESS_FILE))?.trim();
  const hint = "The installed version is unchanged. TURNAL_RELEASE_BASE_URL sets the download address.";
  const installer = (flag: string, value: string, options: Options = {}): Promise<string> => {
    const env = { TURNAL_INSTALL_DIR: folder, TURNAL_RELEASE_BASE_URL: address };
    const [program, ...args] = IS_WINDOWS
      ? [
          "powershell",
          "-NoProfile",
          "-ExecutionPolicy",
          "Bypass",
          "-File",
          join(PACKAGE_FOLDER, "install.ps1"),
          `-${flag}`,
        ]
      : ["sh", join(PACKAGE_FOLDER, "install.sh"), `--${flag}`];
    return run(program as string, [...args, value], hint, { ...options, env });
  };
  return {
    newest: async (channel) =>
      checkedVersion(channel, await installer("newest", channel, { timeout: LOOKUP_TIMEOUT_MS })),
    describe: (version) => `download ${version} from ${address}, verify it and install it in ${folder}`,
    install: async (version) => void (await installer("version", version)),
  };
}

async function run(program: string, args: string[], hint: string, options: Options = {}): Promise<string> {
  // Away from the project, whose files must not choose the program or its settings.
  const result = await execa(program, args, { ...options, cwd: homedir(), stdin: "ignore", reject: false });
  if (!result.failed) return String(result.stdout).trim();
  const reason = result.code === "ENOENT" ? `${program} is not on PATH.` : String(result.stderr).trim();
  throw new AppError("upgrade-failed", reason || (result.shortMessage as string), { hint });
}

function checkedVersion(channel: Channel, answer: string): string {
  const version = validVersion(answer);
  if (version) return version;
  throw new AppError("no-release", `The ${channel} channel has no release.`, {
    hint: `Try again later, or use --${channel === "stable" ? "nightly" : "stable"}.`,
  });
}
