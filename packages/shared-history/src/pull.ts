import { type AppError, toAppError } from "@turnal/platform";
import type { Remote, RemoteListing } from "./git/remote.js";
import type { SyncOptions } from "./push.js";
import type { Sharing } from "./sharing.js";
import { Refusal } from "./wire/batch.js";

export interface PullResult {
  received: { device: string; publisher: string; turns: number }[];
  /** Devices whose refs could not be fetched. That is no fault of theirs, and the next pull tries again. */
  failed: { device: string; reason: string }[];
  listing: RemoteListing;
}

const INCOMING = "refs/incoming/";

/** Takes in what the other devices have published. One that fails a check is quarantined, and the others go on. */
export async function pull(sharing: Sharing, options: SyncOptions = {}): Promise<PullResult> {
  const remote = sharing.remote(options);
  return sharing.locked("sync pull", async () => {
    const { ledger, channel, key, mirror } = sharing;
    const listing = await remote.list();
    const known = ledger.chains().filter((chain) => chain.channel === channel);
    const devices = new Set([...listing.tips.keys(), ...known.map(({ device }) => device)]);
    devices.delete(key.id);

    const moved: string[] = [];
    for (const device of devices) {
      const chain = ledger.chain(channel, device);
      const tip = listing.tips.get(device);
      if (!tip && !chain.tip) await ledger.forget(chain);
      else if (!tip)
        ledger.save({ ...chain, refusal: { reason: "vanished", detail: "its ref is gone from the remote" } });
      else if (tip !== chain.tip && tip !== chain.refusal?.tip) moved.push(device);
      else if (tip === chain.tip && chain.refusal) ledger.save({ ...chain, refusal: null });
    }

    const result: PullResult = { received: [], failed: [], listing };
    if (moved.length === 0) return result;
    for (const [device, tip] of await fetchTips(sharing, remote, moved)) {
      const chain = ledger.chain(channel, device);
      if (typeof tip !== "string") result.failed.push({ device, reason: tip.message });
      else if (tip !== chain.tip) {
        try {
          const turns = await ledger.accept(chain, tip, options.onProgress);
          result.received.push({ device, publisher: ledger.chain(channel, device).publisher ?? "", turns });
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          ledger.save({ ...chain, refusal: { reason: error.reason, detail: error.message, tip } });
        }
      }
    }
    await mirror.tidy();
    return result;
  });
}

/** Each device's tip, now in the mirror but on no ref, or why it could not be fetched. */
export async function fetchTips(
  { mirror }: Sharing,
  remote: Remote,
  devices: string[],
): Promise<Map<string, string | AppError>> {
  const failures = new Map<string, AppError>();
  try {
    await remote.fetch(devices, INCOMING);
  } catch {
    // One ref with a broken object fails the whole fetch. If the remote itself is at fault, listing it says so.
    await remote.list();
    for (const device of devices) {
      await remote.fetch([device], INCOMING).catch((error) => failures.set(device, toAppError(error)));
    }
  }
  const tips = await mirror.refs(INCOMING);
  await mirror.setRefs([...tips.keys()].map((device) => [INCOMING + device]));
  return new Map(devices.map((device) => [device, failures.get(device) ?? (tips.get(device) as string)]));
}
