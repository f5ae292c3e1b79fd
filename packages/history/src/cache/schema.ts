import type { ChangedFile } from "@turnal/checkpoint-store";
import type { ChainTip, CheckpointPayload, Turn } from "@turnal/event-log";
import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { SessionFacts, WorkspaceEvent } from "../model.js";

/** Raise it with any change to a table, or to how events are folded. The index is then rebuilt. */
export const SCHEMA_VERSION = 1;

export const streams = sqliteTable("streams", {
  streamId: text("stream_id").primaryKey(),
  sessionId: text("session_id").notNull(),
  worktreeId: text("worktree_id").notNull(),
  /** The log file's identity, size and change time when it was read. */
  stamp: text("stamp").notNull(),
  readBytes: integer("read_bytes").notNull(),
  /** Of the bytes read so far. It tells an append from an edit. */
  checksum: integer("checksum").notNull(),
  tip: text("tip", { mode: "json" }).$type<ChainTip>(),
  facts: text("facts", { mode: "json" }).$type<SessionFacts>().notNull(),
});

export const turns = sqliteTable(
  "turns",
  {
    streamId: text("stream_id").notNull(),
    number: integer("number").notNull(),
    isOpen: integer("is_open", { mode: "boolean" }).notNull(),
    /** The part of the log that holds all of the turn's events. */
    fromByte: integer("from_byte").notNull(),
    toByte: integer("to_byte").notNull(),
    turn: text("turn", { mode: "json" }).$type<Turn>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.streamId, table.number] })],
);

export const commits = sqliteTable(
  "commits",
  {
    sha: text("sha").notNull(),
    streamId: text("stream_id").notNull(),
    time: text("time").notNull(),
    turn: integer("turn"),
    phase: text("phase").$type<CheckpointPayload["phase"]>(),
    origin: text("origin").$type<CheckpointPayload["origin"]>(),
    message: text("message"),
  },
  (table) => [primaryKey({ columns: [table.sha, table.streamId] })],
);

export const workspaceEvents = sqliteTable(
  "workspace_events",
  {
    streamId: text("stream_id").notNull(),
    fromByte: integer("from_byte").notNull(),
    event: text("event", { mode: "json" }).$type<WorkspaceEvent>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.streamId, table.fromByte] })],
);

/** Commits never change, so neither does the difference between two. */
export const changes = sqliteTable("changes", {
  range: text("range").primaryKey(),
  files: text("files", { mode: "json" }).$type<ChangedFile[]>().notNull(),
});

export const STREAM_TABLES = [streams, turns, commits, workspaceEvents];
export const ALL_TABLES = [...STREAM_TABLES, changes];
