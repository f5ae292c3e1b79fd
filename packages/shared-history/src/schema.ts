// An index of the mirror's accepted refs, from which it is rebuilt. A channel is one repository id on one remote.
import type { Schema } from "@turnal/history/database";
import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { RefusalReason } from "./wire/batch.js";
import type { Bundle, PromptMode } from "./wire/format.js";

export const chains = sqliteTable(
  "chains",
  {
    channel: text("channel").notNull(),
    device: text("device").notNull(),
    /** Unset if nothing was ever accepted. */
    tip: text("tip"),
    sequence: integer("sequence").notNull(),
    batchHash: text("batch_hash"),
    publisher: text("publisher"),
    turns: integer("turns").notNull(),
    /** Set while the device is in quarantine. `tip` is what was refused, which is not fetched again. */
    refusal: text("refusal", { mode: "json" }).$type<{ reason: RefusalReason; detail: string; tip?: string }>(),
  },
  (table) => [primaryKey({ columns: [table.channel, table.device] })],
);

export const bundles = sqliteTable(
  "bundles",
  {
    device: text("device").notNull(),
    id: text("id").notNull(),
    channel: text("channel").notNull(),
    revision: text("revision").notNull(),
    session: text("session").notNull(),
    finishedAt: text("finished_at").notNull(),
    publisher: text("publisher").notNull(),
    promptMode: text("prompt_mode").$type<PromptMode>().notNull(),
    bundle: text("bundle", { mode: "json" }).$type<Bundle>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.device, table.id, table.channel] })],
);

/** Sessions with nothing left to publish. They are not looked at again until their `state` changes. */
export const settled = sqliteTable("settled", {
  streamId: text("stream_id").primaryKey(),
  state: text("state").notNull(),
});

export const SCHEMA: Schema = { version: 1, tables: [chains, bundles, settled] };
