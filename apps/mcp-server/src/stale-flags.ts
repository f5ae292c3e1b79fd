import { citedFilesOf, maxAgeOf, type Stage, type StageStore, type StaleReason } from "@turritopsis/stage-store";
import { type FileCause, findHistory } from "./history/recorded-history.js";

export interface ExplainedReason extends StaleReason {
  /** How many more paths there are than `evidence` lists. */
  more?: number;
  /** From Turnal's history, if the project has one. */
  changes?: FileCause[];
}

export type Flagged<T> = T & { stale_reasons?: ExplainedReason[] };

const LISTED_PATHS = 20;
const EXPLAINED_PATHS = 5;
/** A change that no turn is known to have made may still be reported by a hook. */
const UNSETTLED_MS = 2000;

/** Adds `stale_reasons` to what get, list and search return. Keep it between calls: it remembers who changed what. */
export class StaleFlags {
  readonly #store: StageStore;
  readonly #causes = new Map<string, { present: string | undefined; until: number; causes: FileCause[] }>();

  constructor(store: StageStore) {
    this.#store = store;
  }

  async flag<T extends { stage_id: string }>(
    items: T[],
    options: Parameters<StageStore["staleReasons"]>[1] = {},
  ): Promise<Flagged<T>[]> {
    const snapshot = this.#store.read();
    const settings = { ...options, maxAgeDays: options.maxAgeDays ?? maxAgeOf(snapshot) };
    const judged = items.map((item) => {
      const stage = snapshot.stages.get(item.stage_id);
      const reasons = stage ? this.#store.staleReasons(stage, settings) : [];
      return { item, reasons: reasons.map((reason) => ({ reason, files: filesOf(reason, stage as Stage) })) };
    });
    await this.#learnCauses(judged.flatMap(({ reasons }) => reasons.flatMap(({ files }) => files)));
    return judged.map(({ item, reasons }) => {
      if (reasons.length === 0) return item;
      const stale_reasons = reasons.map(({ reason: { kind, evidence }, files }): ExplainedReason => {
        const changes = files.flatMap(({ key }) => this.#causes.get(key)?.causes ?? []);
        const more = evidence.length - LISTED_PATHS;
        return {
          kind,
          evidence: evidence.slice(0, LISTED_PATHS),
          ...(more > 0 && { more }),
          ...(changes.length > 0 && { changes }),
        };
      });
      return { ...item, stale_reasons };
    });
  }

  async #learnCauses(files: CitedFile[]): Promise<void> {
    const presentOf = (path: string): string | undefined => this.#store.files.hash(path);
    const unknown = new Map(files.map((file) => [file.key, file]));
    for (const { key, path } of unknown.values()) {
      const known = this.#causes.get(key);
      if (known && known.until > Date.now() && known.present === presentOf(path)) unknown.delete(key);
    }
    if (unknown.size === 0) return;
    const asked = [...unknown.values()].map((file) => ({ ...file, present: presentOf(file.path) }));
    let answers: FileCause[][] = [];
    try {
      answers = (await (await findHistory(this.#store.layout.projectRoot))?.causesOf(asked)) ?? [];
    } catch {
      // The Stage is stale all the same, and `turnal status` is where a damaged history is reported.
    }
    asked.forEach(({ key, present }, at) => {
      const causes = answers[at] ?? [];
      this.#causes.set(key, { present, causes, until: causes.at(-1)?.time ? Infinity : Date.now() + UNSETTLED_MS });
    });
  }
}

interface CitedFile {
  key: string;
  path: string;
  hash: string | undefined;
}

function filesOf({ kind, evidence }: StaleReason, stage: Stage): CitedFile[] {
  if (kind !== "changed_files" && kind !== "missing_paths") return [];
  const hashes = citedFilesOf(stage);
  return evidence.slice(0, EXPLAINED_PATHS).map((path) => {
    const hash = hashes.get(path) ?? undefined;
    return { key: `${hash} ${path}`, path, hash };
  });
}
