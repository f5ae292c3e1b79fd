import { existsSync } from "node:fs";
import { errorCode } from "@turnal/platform";
import {
  askResident,
  installLauncher,
  type LockedStore,
  listSpooled,
  Recorder,
  readLauncher,
  recordSpooled,
} from "@turnal/recorder";
import { openWorkspace, registerProject, restoreStoreFiles, type Workspace } from "@turnal/workspace";
import { ADAPTERS } from "./adapters.js";
import { PROGRAM } from "./host.js";
import { reinstallHooks } from "./setup/agent-hooks.js";

const SETTLE_WAIT_MS = 3000;
const SPOOL_WAIT_MS = 2000;

/** The workspace around the current folder, with every event of a hook that has returned in its log. */
export async function currentWorkspace(): Promise<Workspace> {
  const workspace = openWorkspace(process.cwd());
  try {
    await askResident(workspace.layout, { ask: "settle" }, SETTLE_WAIT_MS);
    repairLauncher(workspace);
    registerProject(workspace);
    if (restoreStoreFiles(workspace)) reinstallHooks(workspace);
    if (listSpooled(workspace.layout).length > 0) {
      await withRecorder(workspace, (recorder) =>
        recordSpooled(recorder, ADAPTERS, { lockDeadline: Date.now() + SPOOL_WAIT_MS }),
      );
    }
  } catch (error) {
    // A store that is locked, full or read-only can still be read, and `status` reports what is waiting.
    if (!errorCode(error)) throw error;
  }
  return workspace;
}

export async function withRecorder<T>(workspace: Workspace, work: (recorder: Recorder) => Promise<T>): Promise<T> {
  const recorder = new Recorder(workspace);
  try {
    return await work(recorder);
  } finally {
    await recorder.close();
  }
}

/** Node or Turnal may have moved, or the project may have come from another machine. */
function repairLauncher({ user, identity }: Workspace): void {
  const launcher = readLauncher(user);
  const usable = launcher && existsSync(launcher.node) && existsSync(launcher.script);
  const outdated = launcher?.script === PROGRAM.script && !launcher.isCurrent;
  if (identity.agents.length > 0 && (!usable || outdated)) installLauncher(user, PROGRAM, process.env.PATH);
}

export function withStore<T>(
  workspace: Workspace,
  purpose: string,
  work: (store: LockedStore) => Promise<T>,
): Promise<T> {
  return withRecorder(workspace, (recorder) => recorder.withLock(purpose, work));
}
