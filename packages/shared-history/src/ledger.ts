import { join } from "node:path";
import { type Database, openDatabase, removeDatabase } from "@turnal/history/database";
import { errorCode } from "@turnal/platform";
import { and, count, desc, eq, max, ne, type SQL, sql } from "drizzle-orm";
import type { Mirror } from "./git/mirror.js";
import { bundles, chains, SCHEMA, settled } from "./schema.js";
import { type ChainEnd, EMPTY_CHAIN, openBatch, type RefusalReason } from "./wire/batch.js";
import { type Bundle, locatorOf, type PromptMode } from "./wire/format.js";

/** What is known of one device's ref on one channel. */
export interface Chain extends ChainEnd {
  channel: string;
  device: string;
  tip: string | null;
  publisher: string | null;
  turns: number;
  refusal: { reason: RefusalReason; detail: string; tip?: string } | null;
}

export interface StoredBundle {
  device: string;
  publisher: string;
  promptMode: PromptMode;
  bundle: Bundle;
}

export interface BundleFilter {
  /** Each is the start of an id. */
  device?: string | undefined;
  id?: string | undefined;
  session?: string | undefined;
}

export type OnProgress = (progress: { done: number; total: number }) => void;

const ACCEPTED = "refs/accepted/";

/** A turn that goes on after it was published gets a new revision, and is published again. */
export function revisionOf(finishedAt: string | undefined, toolCalls: number): string {
  return `${finishedAt} ${toolCalls}`;
}

/** Every batch that passed its checks, our own included. Writing needs the sharing lock. */
export class Ledger {
  readonly #mirror: Mirror;
  readonly #db: Database;

  constructor(folder: string, mirror: Mirror) {
    const path = join(folder, "index.sqlite");
    this.#mirror = mirror;
    try {
      this.#db = openDatabase(path, SCHEMA);
    } catch (error) {
      if (!/^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? "")) throw error;
      removeDatabase(path);
      this.#db = openDatabase(path, SCHEMA);
    }
  }

  chains(): Chain[] {
    return this.#db.select().from(chains).all();
  }

  chain(channel: string, device: string): Chain {
    const blank = { ...EMPTY_CHAIN, channel, device, tip: null, publisher: null, turns: 0, refusal: null };
    return (
      this.#db
        .select()
        .from(chains)
        .where(isChain(chains, channel, device))
        .get() ?? blank
    );
  }

  /** Checks the commits up to `tip`, and keeps all of them or, with a `Refusal`, none. Gives the number of bundles. */
  async accept(before: Chain, tip: string, onProgress?: OnProgress): Promise<number> {
    const { channel, device } = before;
    const owner = { device, repoId: channel.split("/")[1] as string };
    const commits = await this.#mirror.commitsAfter(before.tip ?? undefined, tip);
    let chain = { ...before, tip, refusal: null };
    let accepted = 0;
    this.#db.run(sql`BEGIN IMMEDIATE`);
    try {
      for await (const files of this.#mirror.filesOf(commits)) {
        const { policy, bundles: opened, end } = openBatch(files, owner, chain);
        const { publisher, prompt_mode: promptMode } = policy;
        const rows = opened.map((bundle) => {
          const { id, session, finished_at: finishedAt } = bundle;
          const revision = revisionOf(finishedAt, bundle.tool_calls);
          return { device, id, channel, revision, session, finishedAt, publisher, promptMode, bundle };
        });
        if (rows.length > 0) this.#db.insert(bundles).values(rows).onConflictDoUpdate(REPLACE_BUNDLE).run();
        accepted += rows.length;
        chain = { ...chain, ...end, publisher };
        onProgress?.({ done: end.sequence - before.sequence, total: commits.length });
      }
      const [total] = this.#db
        .select({ turns: count() })
        .from(bundles)
        .where(isChain(bundles, channel, device))
        .all();
      this.save({ ...chain, turns: total?.turns ?? 0 });
      await this.#mirror.setRefs([[`${ACCEPTED}${channel}/${device}`, tip]]);
      this.#db.run(sql`COMMIT`);
      return accepted;
    } finally {
      if (this.#db.$client.inTransaction) this.#db.run(sql`ROLLBACK`);
    }
  }

  save(chain: Chain): void {
    this.#db
      .insert(chains)
      .values(chain)
      .onConflictDoUpdate({ target: [chains.channel, chains.device], set: chain })
      .run();
  }

  /** Makes the index agree with the mirror's refs, after a kill between the two or the loss of either. */
  async repair(): Promise<void> {
    const refs = await this.#mirror.refs(ACCEPTED);
    for (const { channel, device, tip } of this.chains()) {
      if (refs.get(`${channel}/${device}`) === (tip ?? undefined)) refs.delete(`${channel}/${device}`);
      else this.#drop(channel, device);
    }
    for (const [name, tip] of refs) await this.accept(this.chain(name.slice(0, -33), name.slice(-32)), tip);
  }

  async forget({ channel, device }: Chain): Promise<void> {
    await this.#mirror.setRefs([[`${ACCEPTED}${channel}/${device}`]]);
    this.#drop(channel, device);
  }

  /** Newest first. A turn that was published to two remotes is given once. */
  bundles({ device, id, session }: BundleFilter): StoredBundle[] {
    const where = and(
      startsWith(bundles.device, device),
      startsWith(bundles.id, id),
      startsWith(bundles.session, session),
    );
    const rows = this.#db.select().from(bundles).where(where).orderBy(desc(bundles.finishedAt)).all();
    const seen = new Set<string>();
    return rows.filter((row) => seen.size < seen.add(row.device + row.id).size);
  }

  /** The newest revision of each turn from any device but one, without reading the bundles. */
  versions(exceptDevice: string): { locator: string; revision: string | null }[] {
    const { device, id } = bundles;
    const query = this.#db.select({ device, id, revision: max(bundles.revision) }).from(bundles);
    const rows = query.where(ne(device, exceptDevice)).groupBy(device, id).all();
    return rows.map((row) => ({ locator: locatorOf(row.device, row.id), revision: row.revision }));
  }

  /** Where a device has published one session's turns, and in which revision. */
  publications(device: string, ids: string[]): { id: string; channel: string; revision: string }[] {
    const columns = { id: bundles.id, channel: bundles.channel, revision: bundles.revision };
    const isWanted = sql`${bundles.id} IN (SELECT value FROM json_each(${JSON.stringify(ids)}))`;
    return this.#db
      .select(columns)
      .from(bundles)
      .where(and(eq(bundles.device, device), isWanted))
      .all();
  }

  settledSessions(): Map<string, string> {
    return new Map(
      this.#db
        .select()
        .from(settled)
        .all()
        .map(({ streamId, state }) => [streamId, state]),
    );
  }

  settle(states: Map<string, string>): void {
    this.#db.transaction(() => {
      for (const [streamId, state] of states) {
        this.#db
          .insert(settled)
          .values({ streamId, state })
          .onConflictDoUpdate({ target: settled.streamId, set: { state } })
          .run();
      }
    });
  }

  close(): void {
    this.#db.$client.close();
  }

  #drop(channel: string, device: string): void {
    this.#db.transaction(() => {
      for (const table of [chains, bundles])
        this.#db
          .delete(table)
          .where(isChain(table, channel, device))
          .run();
      this.#db.delete(settled).run();
    });
  }
}

const REPLACE_BUNDLE = {
  target: [bundles.device, bundles.id, bundles.channel],
  set: Object.fromEntries(
    (["revision", "session", "finishedAt", "publisher", "promptMode", "bundle"] as const).map((field) => [
      field,
      sql.raw(`excluded.${bundles[field].name}`),
    ]),
  ),
};

function isChain(table: typeof chains | typeof bundles, channel: string, device: string): SQL | undefined {
  return and(eq(table.device, device), eq(table.channel, channel));
}

function startsWith(column: (typeof bundles)["device" | "id" | "session"], start: string | undefined): SQL | undefined {
  return start ? sql`${column} BETWEEN ${start} AND ${`${start}~`}` : undefined;
}
