import { type FSWatcher, statfsSync, watch } from "node:fs";
import { errorCode, readSmallFile } from "@turnal/platform";
import { STORE_FOLDER } from "@turnal/workspace";
import type { BytePath } from "../byte-path.js";
import { Hints } from "./hints.js";
import { nextMarkerName, touchMarker } from "./marker.js";
import type { Folder } from "./tree.js";
import type { FolderObserver } from "./walk.js";

const MARKER_WAIT_MS = 250;
const LATE_MARKERS_TO_GIVE_UP = 3;
const BURST_EVENTS = 1000;
const MAX_PENDING_EVENTS = 100_000;
/** statfs(2) types whose changes may come from another machine: NFS, SMB, SMB2, CIFS, FUSE, 9P, vboxsf, Ceph, AFS. */
const REMOTE_FILE_SYSTEMS = new Set([
  0x6969, 0x517b, 0xfe534d42, 0xff534d42, 0x65735546, 0x01021997, 0x786f4256, 0x00c36400, 0x5346414f,
]);

/** Collects hints of what changed. Whenever it is unsure, it says so, and the caller looks at everything. */
export class TreeWatcher implements FolderObserver {
  /** Why there is no usable watcher, if there is none. */
  failure: string | undefined;
  hints = new Hints();
  readonly #storeFolder: string;
  readonly #onDisk: (path: BytePath) => string | Buffer;
  // Only inotify needs a watch for each folder. On Windows such watches would block renames.
  readonly #perFolder = process.platform === "linux";
  readonly #watchers = new Map<Folder | "markers", FSWatcher>();
  readonly #awaitedMarkers = new Map<BytePath, () => void>();
  readonly #burstLimit: number;
  #burst = 0;
  #pending = 0;
  #lateMarkers = 0;
  #unsure = true;

  constructor(storeFolder: string, onDisk: (path: BytePath) => string | Buffer) {
    this.#storeFolder = storeFolder;
    this.#onDisk = onDisk;
    const queueLength = Number(readSmallFile("/proc/sys/fs/inotify/max_queued_events") ?? Number.POSITIVE_INFINITY);
    this.#burstLimit = Math.min(BURST_EVENTS, queueLength / 2);
    this.#open("markers", this.#perFolder ? `${STORE_FOLDER}/` : "");
  }

  watch(folder: Folder, renew: boolean): void {
    if (this.#perFolder && !this.failure && (renew || !this.#watchers.has(folder))) this.#open(folder, folder.path);
  }

  forget(folder: Folder): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }

  /** Waits until every earlier event is in, and gives the file system's time at the start of the wait. */
  async catchUp(): Promise<number> {
    const name = nextMarkerName();
    const timeMs = touchMarker(this.#storeFolder, name);
    if (this.failure) return timeMs;
    const path = `${STORE_FOLDER}/${name}`;
    const arrived = await new Promise<boolean>((resolve) => {
      const timer = setTimeout(resolve, MARKER_WAIT_MS, false);
      this.#awaitedMarkers.set(path, () => {
        clearTimeout(timer);
        resolve(true);
      });
    });
    this.#awaitedMarkers.delete(path);
    this.#unsure ||= !arrived;
    this.#lateMarkers = arrived ? 0 : this.#lateMarkers + 1;
    if (this.#lateMarkers >= LATE_MARKERS_TO_GIVE_UP) this.stop("the file system sends no events");
    return timeMs;
  }

  /** Whether the hints may lack a change. */
  get unsure(): boolean {
    return this.#unsure || this.failure !== undefined;
  }

  /** Hands over the hints so far, or `undefined` if they cannot be relied on. */
  take(): Hints | undefined {
    const hints = this.unsure ? undefined : this.hints;
    this.hints = new Hints();
    this.#pending = 0;
    this.#unsure = false;
    return hints;
  }

  distrust(): void {
    this.#unsure = true;
  }

  stop(reason: string): void {
    this.failure ??= reason;
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
  }

  #open(key: Folder | "markers", folder: BytePath): void {
    try {
      const path = key === "markers" && this.#perFolder ? this.#storeFolder : this.#onDisk(folder);
      if (this.#perFolder && REMOTE_FILE_SYSTEMS.has(statfsSync(path).type >>> 0)) {
        this.stop("the project is on a network or FUSE file system");
        return;
      }
      const options = { encoding: "latin1", persistent: false, recursive: !this.#perFolder } as const;
      const watcher = watch(path, options, (_, name) => this.#onEvent(folder, name));
      watcher.on("error", (error) => this.stop(error.message));
      // The old watch ends only now, so that no event falls between the two.
      this.#watchers.get(key)?.close();
      this.#watchers.set(key, watcher);
    } catch (error) {
      const code = errorCode(error) ?? "";
      // The walk finds these out for itself, and the parent's watch reports when they change.
      if (key !== "markers" && ["ENOENT", "ENOTDIR", "EACCES", "ELOOP", "ENAMETOOLONG"].includes(code)) return;
      this.stop(code === "ENOSPC" || code === "EMFILE" ? "the system has no more file watches" : String(error));
    }
  }

  #onEvent(folder: BytePath, name: BytePath | null): void {
    // Node drops the notice of an overflow, but a queue that overflowed is delivered in one turn of the event loop.
    if (this.#burst++ === 0) {
      setImmediate(() => {
        this.#burst = 0;
      });
    }
    if (name === null || this.#burst > this.#burstLimit) this.#unsure = true;
    const path = folder + (process.platform === "win32" ? name?.replaceAll("\\", "/") : name);
    if (path.startsWith(`${STORE_FOLDER}/`)) this.#awaitedMarkers.get(path)?.();
    else if (++this.#pending > MAX_PENDING_EVENTS) this.#unsure = true;
    else if (!this.#unsure) this.hints.at(path).reported = true;
  }
}
