// The shell's way in. A hook claims a slot, writes "SLOT FILE" to `requests`, reads its answer, then writes "SLOT".
import { execFileSync } from "node:child_process";
import { constants, openSync, readSync, rmSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { SLOTS } from "./channel.js";

const OPEN_BOTH_ENDS = constants.O_RDWR | constants.O_NONBLOCK;
/** Longer than any hook may wait. */
const ABANDONED_SLOT_MS = 40_000;

/** Makes the FIFOs in `draftFolder`, which is about to be renamed to `folder`. They close with the process. */
export function serveFifos(
  draftFolder: string,
  folder: string,
  onHook: (file: string) => Promise<string | undefined>,
): void {
  // Node cannot make a FIFO.
  execFileSync("mkfifo", ["-m", "600", "requests", ...SLOTS], { cwd: draftFolder });
  const slots = new Map(SLOTS.map((slot) => [slot, openSync(join(draftFolder, slot), OPEN_BOTH_ENDS)]));
  const claims = new Map<string, NodeJS.Timeout>();
  const leftovers = Buffer.allocUnsafe(1 << 16);

  const release = (slot: string, fd: number): void => {
    clearTimeout(claims.get(slot));
    claims.delete(slot);
    try {
      readSync(fd, leftovers);
    } catch {
      // Empty, as it is whenever the hook took its answer.
    }
    rmSync(join(folder, `${slot}.taken`), { force: true });
  };

  const onLine = async (line: string): Promise<void> => {
    const [slot = "", file] = line.split(" ");
    const fd = slots.get(slot);
    if (fd === undefined) return;
    if (!file) return release(slot, fd);
    const claim = setTimeout(release, ABANDONED_SLOT_MS, slot, fd).unref();
    claims.set(slot, claim);
    const response = await onHook(file);
    // Any other line sends the hook down the one-shot route.
    if (claims.get(slot) === claim) writeSync(fd, response === undefined ? "declined\n" : `${file} ${response}\n`);
  };

  let unfinished = "";
  const requests = new Socket({ fd: openSync(join(draftFolder, "requests"), OPEN_BOTH_ENDS), writable: false });
  requests.on("data", (chunk) => {
    const lines = (unfinished + chunk.toString("latin1")).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) void onLine(line);
  });
}
