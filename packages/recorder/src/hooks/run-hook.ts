import { statSync } from "node:fs";
import type { Adapter } from "@turnal/adapters-sdk";
import { AppError } from "@turnal/platform";
import {
  findRoot,
  layoutOf,
  openWorkspace,
  restoreStoreFiles,
  type UserFolders,
  type Workspace,
} from "@turnal/workspace";
import { DEADLINE_SHARE } from "../deadline.js";
import { noteFailure } from "../failures.js";
import { Recorder } from "../recorder.js";
import { retireChannel } from "../resident/channel.js";
import { askResident, residentPid, startPacking, startResident } from "../resident/client.js";
import { RUN_ID } from "../run-id.js";
import { deliver } from "./deliver.js";
import { acceptDelivery, type Delivery, readDelivery, removeDelivery } from "./inbox.js";
import type { HookProgram } from "./launcher.js";
import { parseRawPayload } from "./payload.js";

/** What is left unread after this waits for the next turn, or for `turnal usage`. */
const READING_MS = 1000;

/** What the program around the recorder supplies. */
export interface HookHost {
  adapters: Adapter[];
  program: HookProgram;
  user: UserFolders;
  /** Called when `git clean` has been at the store, and so probably at the agents' settings too. */
  onCleaned?: ((workspace: Workspace) => void) | undefined;
  /** Takes what is new in the sessions' transcripts into the log, and gives the problems. No agent waits for it. */
  followTranscripts?(recorder: Recorder, sessionIds: string[], signal: AbortSignal): Promise<AppError[]>;
}

export interface HookCall {
  adapter: string;
  hook: string;
  /** The value of TURNAL_RUN_ID. */
  runId?: string | undefined;
  /** Where to look for the workspace. If there is none, the folder that the payload names is tried. */
  start: string;
  /** The payload, or the name under which the launcher left it in the inbox. */
  payload: Uint8Array | { file: string };
}

export interface HookResult {
  response: string;
  /** Flushes and tidies up. The event is safe from a kill before this is called. */
  finish(): Promise<void>;
}

/** The one-shot route: records a hook call in this process, unless a resident recorder takes it. Never throws. */
export async function runHook(host: HookHost, call: HookCall): Promise<HookResult> {
  const adapter = host.adapters.find(({ name }) => name === call.adapter);
  const nothingMore = (response = adapter?.respond(call.hook, undefined) ?? ""): HookResult => ({
    response,
    finish: async () => {},
  });
  const root = findRoot(call.start) ?? rootNamedBy(adapter, call);
  if (root === undefined) return nothingMore();
  const layout = layoutOf(root, host.user);
  let delivery: Delivery | undefined;
  try {
    const { payload } = call;
    delivery = "file" in payload ? readDelivery(layout, payload.file) : undefined;
    const workspace = openOwnWorkspace(root, host.user);
    if (!("file" in payload))
      delivery = acceptDelivery(layout, { ...call, runId: call.runId?.match(RUN_ID)?.[0] }, payload);
    // The resident recorder died between recording it and saying so.
    if (!delivery) return nothingMore();
    if (restoreStoreFiles(workspace)) host.onCleaned?.(workspace);

    const recorder = new Recorder(workspace);
    const { hooks, recorder: settings } = recorder.config;
    const { receivedAt, file } = delivery;
    const by = (share: number): number => receivedAt + hooks.deadline_ms * share;
    if (settings.resident && file && Date.now() < by(DEADLINE_SHARE.resident)) {
      const answer = await askResident(layout, { ask: "hook", file }, by(DEADLINE_SHARE.waitForResident) - Date.now());
      if (answer) return nothingMore(answer.response);
    }
    // Later hooks must not each wait for a recorder that hangs.
    if (settings.resident && Date.now() > by(DEADLINE_SHARE.resident) && residentPid(layout) !== undefined) {
      retireChannel(layout);
      const hint = "Hooks record without it until it ends. `turnal recorder stop` ends it.";
      noteFailure(layout, new AppError("recorder-hung", "The recorder did not answer a hook in time.", { hint }));
    }

    const { response, atBoundary, endedIn } = await deliver(
      recorder,
      host.adapters,
      delivery,
      by(DEADLINE_SHARE.oneShot),
    );
    // Waiting once for it to listen spares the next hooks this route, and makes `recorder status` true at once.
    const hasTime = Date.now() < by(DEADLINE_SHARE.resident);
    if (settings.resident && hasTime) await startResident(workspace, host.program, by(DEADLINE_SHARE.oneShot));
    const finish = async (): Promise<void> => {
      try {
        const unread = endedIn
          ? await host.followTranscripts?.(recorder, [endedIn], AbortSignal.timeout(READING_MS))
          : [];
        for (const problem of unread ?? []) noteFailure(layout, problem);
        await recorder.close();
        // It starts from the stat cache, which now holds whatever a late snapshot had read.
        if (settings.resident && !hasTime) await startResident(workspace, host.program, 0);
        if (!settings.resident && atBoundary) startPacking(workspace, host.program);
      } catch (error) {
        noteFailure(layout, error);
      }
    };
    return { response, finish };
  } catch (error) {
    noteFailure(layout, error);
    if (delivery) removeDelivery(layout, delivery);
    return nothingMore();
  }
}

function rootNamedBy(adapter: Adapter | undefined, { hook, payload }: HookCall): string | undefined {
  try {
    const cwd = "file" in payload ? undefined : adapter?.translate(hook, parseRawPayload(payload).value)?.cwd;
    return cwd ? findRoot(cwd) : undefined;
  } catch {
    return undefined;
  }
}

/** A store that another user put in a shared folder above the project must not receive this user's prompts. */
function openOwnWorkspace(root: string, user: UserFolders): Workspace {
  const workspace = openWorkspace(root, user);
  const self = process.getuid?.();
  if (self && statSync(workspace.layout.store).uid !== self) {
    throw new AppError("foreign-owner", `${workspace.layout.store} belongs to another user, so nothing is recorded.`, {
      hint: "Change its owner, or run `turnal init` in your own project folder.",
    });
  }
  return workspace;
}
