import { AppError } from "@turnal/platform";
import type { BundleFilter } from "./ledger.js";
import type { Sharing } from "./sharing.js";
import type { RefusalReason } from "./wire/batch.js";
import { type Bundle, locatorOf, type PromptMode } from "./wire/format.js";

/** A turn that this device published, or that was pulled and passed every check. */
export interface SharedTurn {
  locator: string;
  device: string;
  /** The name that the device gives itself. Only `device` is proved by the signature. */
  publisher: string;
  local: boolean;
  /** Its device has failed a check since. */
  quarantined: boolean;
  prompt_mode: PromptMode;
  bundle: Bundle;
}

export interface Publisher {
  device: string;
  name: string | null;
  local: boolean;
  turns: number;
  quarantine: { reason: RefusalReason; detail: string } | null;
}

/** Newest first. */
export function sharedTurns({ ledger, key }: Sharing, filter: BundleFilter = {}): SharedTurn[] {
  const quarantined = new Set(ledger.chains().flatMap(({ device, refusal }) => (refusal ? device : [])));
  return ledger.bundles(filter).map(({ device, publisher, promptMode, bundle }) => ({
    locator: locatorOf(device, bundle.id),
    device,
    publisher,
    local: device === key.id,
    quarantined: quarantined.has(device),
    prompt_mode: promptMode,
    bundle,
  }));
}

/** Both ids may be shortened. */
export function resolveLocator(sharing: Sharing, locator: string): SharedTurn {
  const [, device, id] =
    locator
      .trim()
      .toLowerCase()
      .match(/^v1:([\da-f]{4,32}):(?:bundle_)?([\da-f]{4,32})$/) ?? [];
  const hint = "`turnal share list` shows each shared turn's locator, and `turnal sync pull` fetches new ones.";
  if (!id) throw new AppError("invalid-locator", "A locator has the form v1:DEVICE:BUNDLE.", { hint });
  const [only, ...others] = sharedTurns(sharing, { device, id: `bundle_${id}` });
  if (!only) throw new AppError("unknown-locator", `No shared turn here has the locator ${locator.trim()}.`, { hint });
  if (others.length === 0) return only;
  const candidates = [only, ...others].slice(0, 10).map((turn) => turn.locator);
  throw new AppError("ambiguous-locator", `${locator} fits more than one turn.`, {
    hint: candidates.join("\n"),
    details: { candidates },
  });
}

/** The devices on the present remote. */
export function publishersOf({ ledger, key, channel }: Sharing): Publisher[] {
  return ledger
    .chains()
    .filter((chain) => chain.channel === channel)
    .map(({ device, publisher, turns, refusal }) => ({
      device,
      name: publisher,
      local: device === key.id,
      turns,
      quarantine: refusal && { reason: refusal.reason, detail: refusal.detail },
    }));
}

/** The id of the one device that has this name, or an id that starts so. */
export function resolveDevice({ ledger }: Sharing, given: string): string {
  const wanted = given.trim().toLowerCase();
  const fits = ledger
    .chains()
    .filter(
      ({ device, publisher }) =>
        (wanted.length >= 4 && device.startsWith(wanted)) || publisher?.toLowerCase() === wanted,
    );
  const [only, ...others] = new Set(fits.map(({ device }) => device));
  if (only && others.length === 0) return only;
  const message = only ? `"${given}" fits more than one device.` : `No known device is named "${given}".`;
  throw new AppError(only ? "ambiguous-device" : "unknown-device", message, {
    hint: "`turnal share status` lists the devices.",
  });
}

/** Drops what was pulled from a device, and its quarantine. If it still has a ref, the next pull checks that from its start. */
export async function forgetDevice(sharing: Sharing, device: string): Promise<void> {
  if (device === sharing.key.id) {
    throw new AppError("own-device", "That is this device.", {
      hint: "`turnal share disable` stops it from publishing.",
    });
  }
  await sharing.locked("share forget-device", async () => {
    for (const chain of sharing.ledger.chains()) if (chain.device === device) await sharing.ledger.forget(chain);
  });
}
