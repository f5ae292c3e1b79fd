import { existsSync, mkdirSync } from "node:fs";
import { AppError, runGit, withLock } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { remoteIdOf, resolveRemote } from "./git/remote-address.js";
import { keyPath, lockPath, policyOf, readSettings, type Settings, sharingFolder, writeSettings } from "./settings.js";
import { createDeviceKey, DeviceKey } from "./wire/device-key.js";
import { type PromptMode, policyHash, REPO_ID } from "./wire/format.js";

/** What is left out stays as it was. */
export interface EnableOptions {
  remote?: string | undefined;
  promptMode?: PromptMode | undefined;
  repoId?: string | undefined;
  /** The name that teammates see. Default: Git's global `user.name`. */
  publisher?: string | undefined;
  /** Also publish the turns that another remote already has. */
  includeExistingHistory?: boolean | undefined;
  /** What a relative path starts from. Default: the workspace's top. */
  cwd?: string | undefined;
}

/** Sets sharing up, or changes it. It contacts nobody, and any change to the policy ends its approval. */
export async function enableSharing(workspace: Workspace, options: EnableOptions): Promise<void> {
  const repoId = options.repoId?.trim().toLowerCase();
  if (repoId !== undefined && !REPO_ID.test(repoId)) {
    throw new AppError("invalid-repo-id", "A repository id is `repo_` and 32 hexadecimal digits.", {
      hint: "A teammate's `turnal share status` shows it.",
    });
  }
  const name = options.publisher?.trim();
  if (name !== undefined && !/^[^\p{Cc}]{1,80}$/u.test(name)) {
    throw new AppError("invalid-name", "A publisher's name is one line of 1 to 80 characters.");
  }
  const given =
    options.remote === undefined
      ? undefined
      : await resolveRemote(workspace, options.remote, options.cwd ?? workspace.root);
  mkdirSync(sharingFolder(workspace), { recursive: true, mode: 0o700 });

  await withLock(lockPath(workspace), { purpose: "share enable" }, async () => {
    const before = readSettings(workspace);
    const remote = given ?? before?.remote;
    const mode = options.promptMode ?? before?.prompt_mode;
    if (!remote || !mode) {
      throw new AppError("usage", "The first `share enable` needs --remote and --prompt-mode.");
    }
    // Leave to copy history is given for one remote.
    const sameRemote = before && remoteIdOf(before.remote) === remoteIdOf(remote);
    const settings: Settings = {
      enabled: true,
      remote,
      repo_id: repoId ?? before?.repo_id ?? workspace.identity.repo_id,
      publisher: name ?? before?.publisher ?? (await gitUserName(workspace)),
      prompt_mode: mode,
      include_existing_history:
        options.includeExistingHistory ?? (sameRemote ? before.include_existing_history : false),
    };
    const isNewDevice = !existsSync(keyPath(workspace));
    if (isNewDevice) createDeviceKey(keyPath(workspace));
    settings.publisher ||= `device ${new DeviceKey(keyPath(workspace)).id.slice(0, 8)}`;
    if (!isNewDevice && before?.approval?.policy_hash === policyHash(policyOf(settings)))
      settings.approval = before.approval;
    writeSettings(workspace, settings);
  });
}

async function gitUserName(workspace: Workspace): Promise<string> {
  const args = ["config", "--global", "--includes", "--get", "user.name"];
  const { stdout } = await runGit(args, { cwd: sharingFolder(workspace), okCodes: [0, 1, 128] });
  return String(stdout)
    .replace(/\p{Cc}/gu, "")
    .slice(0, 80);
}
