import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AppError, tryLock, withLock } from "@turnal/platform";
import type { Workspace } from "@turnal/workspace";
import { Mirror } from "./git/mirror.js";
import { type NetworkOptions, Remote } from "./git/remote.js";
import { publicAddress, requireOutside } from "./git/remote-address.js";
import { Ledger } from "./ledger.js";
import { keyPath, lockPath, policyOf, readSettings, type Settings, sharingFolder, writeSettings } from "./settings.js";
import { DeviceKey } from "./wire/device-key.js";
import { type Policy, policyHash } from "./wire/format.js";

/** A workspace's sharing, as it was set up when it was opened. Call `close` when done. */
export class Sharing {
  readonly workspace: Workspace;
  readonly policy: Policy;
  readonly policyHash: string;
  /** The remote, without credentials. */
  readonly address: string;
  readonly channel: string;
  readonly key: DeviceKey;
  readonly mirror: Mirror;
  readonly ledger: Ledger;
  #settings: Settings;

  private constructor(workspace: Workspace, settings: Settings) {
    const folder = sharingFolder(workspace);
    this.workspace = workspace;
    this.#settings = settings;
    this.policy = policyOf(settings);
    this.policyHash = policyHash(this.policy);
    this.address = publicAddress(settings.remote);
    this.channel = `${this.policy.remote_id.slice(0, 16)}/${settings.repo_id}`;
    this.key = new DeviceKey(keyPath(workspace));
    this.mirror = new Mirror(join(folder, "mirror.git"));
    this.ledger = new Ledger(folder, this.mirror);
  }

  /** Gives `undefined` if sharing was never set up. */
  static async open(workspace: Workspace): Promise<Sharing | undefined> {
    const settings = readSettings(workspace);
    if (!settings) return undefined;
    const sharing = new Sharing(workspace, settings);
    // Whoever holds the lock has repaired the index already.
    const lock = tryLock(lockPath(workspace), "reading shared history");
    try {
      if (lock) await sharing.#repair();
    } finally {
      lock?.release();
    }
    return sharing;
  }

  get isEnabled(): boolean {
    return this.#settings.enabled;
  }

  get isApproved(): boolean {
    const { approval } = this.#settings;
    return approval?.policy_hash === this.policyHash && approval.store === this.workspace.layout.log;
  }

  /** Approves the policy that this object shows, and no other. */
  approve(): Promise<void> {
    this.requireEnabled();
    const approval = { policy_hash: this.policyHash, store: this.workspace.layout.log, time: new Date().toISOString() };
    return this.#change("approving", { approval });
  }

  /** Keeps all that was published and pulled. */
  disable(): Promise<void> {
    return this.#change("share disable", { enabled: false, approval: undefined });
  }

  requireEnabled(): void {
    if (!this.isEnabled)
      throw new AppError("sharing-disabled", "Sharing is turned off.", {
        hint: "`turnal share enable` turns it on again.",
      });
  }

  remote(options: NetworkOptions): Remote {
    this.requireEnabled();
    requireOutside(this.workspace.root, this.#settings.remote);
    return new Remote(this.mirror, this.#settings.remote, this.policy.repo_id, options);
  }

  /** Runs `work` alone, and only if the settings are still those that were opened. */
  locked<T>(purpose: string, work: () => Promise<T> | T): Promise<T> {
    return withLock(lockPath(this.workspace), { purpose }, async () => {
      if (JSON.stringify(readSettings(this.workspace)) !== JSON.stringify(this.#settings)) {
        throw new AppError("sharing-changed", "The sharing settings changed meanwhile.", {
          hint: "Run the command again.",
        });
      }
      await this.#repair();
      return work();
    });
  }

  close(): void {
    this.ledger.close();
  }

  #change(purpose: string, change: Partial<Settings>): Promise<void> {
    return this.locked(purpose, () => {
      writeSettings(this.workspace, { ...this.#settings, ...change });
      this.#settings = readSettings(this.workspace) as Settings;
    });
  }

  /** Needs the lock, which proves that any of Git's lock files is left from a killed run. */
  #repair(): Promise<void> {
    const { folder } = this.mirror;
    const refs = readdirSync(join(folder, "refs"), { recursive: true }).map((name) => join("refs", String(name)));
    for (const name of [...refs, "packed-refs.lock"])
      if (name.endsWith(".lock")) rmSync(join(folder, name), { force: true });
    return this.ledger.repair();
  }
}
