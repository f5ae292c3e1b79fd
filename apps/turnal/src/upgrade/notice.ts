// No command waits for the network: it shows what an earlier look-up found, and a detached process makes the next.
import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { readTextFile, writeFileAtomic } from "@turnal/platform";
import { userFolders } from "@turnal/workspace/user-folders";
import { BUILD_INFO } from "../build-info.js";
import { dim, remark } from "../terminal/output.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const NEVER_AFTER = ["upgrade", "update", "completion", "intent", "adapter"];

interface NoticeState {
  /** The version that the rest is about. */
  installed: string;
  checkedAt?: number;
  /** A newer release that has not been announced since the last look-up. */
  announce?: string | undefined;
}

const statePath = (): string => join(userFolders().cache, `update-check-${BUILD_INFO.install_source}.json`);

export function noticeUpdate(args: string[]): void {
  const { TURNAL_NO_UPDATE_CHECK, CI } = process.env;
  if (TURNAL_NO_UPDATE_CHECK || CI || BUILD_INFO.install_source === "source") return;
  if (NEVER_AFTER.includes(args[0] ?? "") || args.some((arg) => arg.startsWith("--json"))) return;
  try {
    const { checkedAt = 0, announce } = readState();
    if (announce) {
      writeState({ checkedAt: Date.now() });
      remark([dim(`turnal ${announce} is available; you have ${BUILD_INFO.version}. Run \`turnal upgrade\`.`)]);
    } else if (Math.abs(Date.now() - checkedAt) > DAY_MS) {
      // Noted first, so that a look-up that fails is not repeated after every command.
      writeState({ checkedAt: Date.now() });
      const options = { cwd: homedir(), detached: true, stdio: "ignore", windowsHide: true } as const;
      spawn(process.execPath, [__filename, "--update-check"], options)
        .on("error", () => {})
        .unref();
    }
  } catch {
    // A cache that cannot be written must not fail a command that has done its work.
  }
}

/** The detached process. Nobody sees it fail. */
export async function checkForUpdate(): Promise<void> {
  const { findUpgrader } = await import("./upgrader.js");
  const { default: isNewer } = await import("semver/functions/gt.js");
  const newest = await findUpgrader()?.newest(BUILD_INFO.channel);
  if (newest && isNewer(newest, BUILD_INFO.version)) writeState({ checkedAt: Date.now(), announce: newest });
}

function readState(): Partial<NoticeState> {
  try {
    const state: NoticeState = JSON.parse(readTextFile(statePath()) ?? "{}");
    return state.installed === BUILD_INFO.version ? state : {};
  } catch {
    return {};
  }
}

function writeState(state: Omit<NoticeState, "installed">): void {
  writeFileAtomic(statePath(), JSON.stringify({ installed: BUILD_INFO.version, ...state }), { durable: false });
}
