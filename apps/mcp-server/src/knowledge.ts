import { StageSearch } from "@turritopsis/stage-search";
import { type LocateOptions, openStore, type StageStore } from "@turritopsis/stage-store";
import { StaleFlags } from "./stale-flags.js";

/** One store and its search index, shared by every connection of a server. */
export interface Knowledge {
  /** Throws `no-store` while there is none. */
  readonly store: StageStore;
  readonly staleness: StaleFlags;
  readonly search: StageSearch;
}

/** Looks for the store on each use until it is found, so that a running server notices `turritopsis init`. */
export function lazyKnowledge(options: LocateOptions): Knowledge {
  let store: StageStore | undefined;
  let staleness: StaleFlags | undefined;
  return {
    get store(): StageStore {
      store ??= openStore(options);
      return store;
    },
    get staleness(): StaleFlags {
      staleness ??= new StaleFlags(this.store);
      return staleness;
    },
    search: new StageSearch(),
  };
}
