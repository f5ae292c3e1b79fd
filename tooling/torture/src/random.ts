import { createHash } from "node:crypto";

/** Seeded choices. Each actor forks its own, so that timing does not change what the others choose. */
export class Random {
  readonly #seed: string;
  #drawn = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  below(limit: number): number {
    return (
      createHash("sha1")
        .update(`${this.#seed}:${this.#drawn++}`)
        .digest()
        .readUInt32BE() % limit
    );
  }

  oneIn(times: number): boolean {
    return this.below(times) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  fork(): Random {
    return new Random(`${this.#seed}/${this.#drawn++}`);
  }
}
