import { askResident, residentPid, stopResident } from "@turnal/recorder";
import { findRoot, layoutOf, loadConfig, openWorkspace, userFolders } from "@turnal/workspace";
import { command, JSON_FLAG } from "../command.js";
import { byteSize, count, when } from "../terminal/format.js";
import { report } from "../terminal/output.js";

const ANSWER_WAIT_MS = 2000;

export const recorderStatus = command({
  flags: JSON_FLAG,
  examples: [["turnal recorder status --json", "Print its process id and state"]],
  async run(args) {
    const workspace = openWorkspace(process.cwd());
    const enabled = loadConfig(workspace).config.recorder.resident;
    const status = await askResident(workspace.layout, { ask: "status" }, ANSWER_WAIT_MS);
    const pid = status?.pid ?? residentPid(workspace.layout) ?? null;
    const lines = status
      ? [
          `Running as process ${pid} since ${when(status.started_at)}: ${count(status.hooks_handled, "hook")}, ${count(status.files, "file")}, ${byteSize(status.memory_bytes)} of memory.`,
          ...(status.watcher_failure
            ? [`Each snapshot checks every file, because the watcher is not in use: ${status.watcher_failure}.`]
            : []),
        ]
      : [
          pid
            ? `Process ${pid} does not answer. \`turnal recorder stop\` ends it; hooks record without it meanwhile.`
            : `Not running. ${enabled ? "The next hook starts it." : "It is turned off by recorder.resident."}`,
        ];
    report(args, { enabled, running: pid !== null, responding: status !== undefined, ...status, pid }, lines);
  },
});

export const recorderStop = command({
  flags: JSON_FLAG,
  examples: [["turnal recorder stop", "Stop it, and wait until it has exited"]],
  async run(args) {
    const root = findRoot(process.cwd());
    const pid = root === undefined ? undefined : await stopResident(layoutOf(root, userFolders()));
    const line = pid ? `Stopped the recorder (process ${pid}).` : "No recorder was running.";
    report(args, { stopped: pid !== undefined, pid: pid ?? null }, [line]);
  },
});
