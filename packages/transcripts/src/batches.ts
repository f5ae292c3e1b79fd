import { setImmediate as breathe } from "node:timers/promises";
import type { TranscriptRow, Transcripts } from "@turnal/adapters-sdk";
import type { TranscriptCursor } from "@turnal/event-log";
import type { Transcript } from "./locate.js";

export interface TimedRow extends TranscriptRow {
  time: string;
}

/** A stretch of one transcript, which is stored in one write together with the place after it. */
export interface Batch {
  rows: TimedRow[];
  cursor: TranscriptCursor;
  bytes: number;
  damaged: number;
  isLast: boolean;
}

const BATCH_BYTES = 2 << 20;
const BYTES_BETWEEN_BREATHS = 256 << 10;
const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

/** The rows after a cursor, in batches of bounded size. Gives none if there is nothing new. */
export async function* batchesOf(
  format: Transcripts,
  transcript: Transcript,
  from: TranscriptCursor | undefined,
): AsyncGenerator<Batch> {
  if (from && from.position === transcript.size) return;
  const memory = { ...from?.memory };
  const fresh = (position: number): Batch => ({
    rows: [],
    cursor: { position, memory },
    bytes: 0,
    damaged: 0,
    isLast: false,
  });
  let batch = fresh(from?.position ?? 0);
  let time = new Date(transcript.modifiedAt).toISOString();
  let sinceBreath = 0;
  for (const { value, position, bytes } of transcript.rows(batch.cursor.position)) {
    if (batch.bytes >= BATCH_BYTES) {
      yield batch;
      batch = fresh(position);
    }
    try {
      if (value === undefined) throw new SyntaxError("The row is not JSON.");
      const row = format.read(value, memory);
      if (row?.time)
        time = typeof row.time === "string" && ISO_TIME.test(row.time) ? row.time : new Date(row.time).toISOString();
      if (row?.events.length) batch.rows.push({ ...row, time, agentId: transcript.agentId ?? row.agentId });
    } catch {
      batch.damaged++;
    }
    batch.cursor.position = position;
    batch.bytes += bytes;
    sinceBreath += bytes;
    if (sinceBreath < BYTES_BETWEEN_BREATHS) continue;
    sinceBreath = 0;
    await breathe();
  }
  if (batch.bytes > 0) yield { ...batch, isLast: true };
}
