import { hash } from "node:crypto";
import { realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { AppError, runGit, unlessMissing } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";

const URL_PARTS = /^(?<scheme>[a-z][a-z\d+.-]*):\/\/(?:(?<userInfo>.*)@)?(?<place>[^?#]*)(?<query>.*)$/is;
const SCP_LIKE = /^(?:[\w.+-]+@)?(?:\w[\w.-]+|\[[\da-f:]+\]):(?!:)[^@]*$/i;

/** The address without anything that could be a credential. An SSH user's name stays: it selects the account. */
export function publicAddress(url: string): string {
  const parts = url.match(URL_PARTS)?.groups;
  if (!parts || parts.scheme === "file") return url;
  const user = parts.scheme === "ssh" ? parts.userInfo?.split(":")[0] : undefined;
  return `${parts.scheme}://${user ? `${user}@` : ""}${parts.place}`;
}

/** The same when only a credential changes. */
export function remoteIdOf(url: string): string {
  return hash("sha256", publicAddress(url).replace(/\/+$/, ""));
}

/** Takes the address's credentials out of a message of Git's, however Git has spelled them. */
export function withoutCredentials(message: string, url: string): string {
  const { scheme, userInfo = "", query = "" } = url.match(URL_PARTS)?.groups ?? {};
  const parts = [userInfo, ...userInfo.split(":").slice(scheme === "ssh" ? 1 : 0), query.slice(1)];
  const spellings = parts.flatMap((part) => [part, new URLSearchParams(`x=${part}`).get("x") ?? ""]);
  const hidden = spellings.filter((part) => part.length > 3).sort((left, right) => right.length - left.length);
  const shown = message.replaceAll(url, publicAddress(url));
  return hidden.reduce((text, part) => text.replaceAll(part, "***"), shown).replace(/(https?:\/\/)[^\s/]*@/g, "$1");
}

/** Turns what a user typed (a URL, a path, or the name of one of the project's remotes) into an address that is safe to use. */
export async function resolveRemote({ root, user }: Workspace, given: string, cwd: string): Promise<string> {
  const typed = given.trim();
  let named = "";
  if (/^\w[\w.-]*$/.test(typed)) {
    const { stdout } = await runGit(["config", "--get", `remote.${typed}.url`], { cwd: root, okCodes: [0, 1, 128] });
    named = String(stdout).trim();
  }
  const address = named || typed;
  const scheme = address.match(URL_PARTS)?.groups?.scheme;
  const hint =
    "Give an https://, ssh:// or git:// URL, user@host:path, a bare repository's folder, or a remote's name.";
  const isRemote = scheme ? scheme !== "file" : SCP_LIKE.test(address);
  const isUnknown = scheme ? !/^(?:https?|ssh|git|file)$/.test(scheme) : /^-|^[\w+.-]+::|:.*@.*:/.test(address);
  // The address is not quoted: it may hold a credential in a place where we would not know it.
  if (!address || isUnknown || /\p{Cc}/u.test(address) || (isRemote && /\s/.test(address))) {
    throw new AppError("invalid-remote", "That is not a remote that Turnal can use.", { hint });
  }
  if (isRemote) return address;

  const path = scheme ? fileURLToPath(address) : address.replace(/^~(?=\/)/, user.home);
  const folder = unlessMissing(() => realpathSync.native(resolve(named ? root : cwd, path)));
  if (!folder)
    throw new AppError("invalid-remote", `There is no remote or folder named ${path.replace(/^.*@/, "")}.`, { hint });
  requireOutside(root, folder);
  return folder;
}

/** Git runs a local remote's hooks, and an agent can write anything inside the workspace. */
export function requireOutside(root: string, address: string): void {
  if (!isAbsolute(address)) return;
  const inner = relative(root, unlessMissing(() => realpathSync.native(address)) ?? address);
  if (isAbsolute(inner) || inner === ".." || inner.startsWith(join("..", "/"))) return;
  throw new AppError("unsafe-remote", `${address} lies inside the project, where an agent could change its hooks.`, {
    hint: "Use a repository outside the project: `git init --bare FOLDER` makes one.",
  });
}
