import { type LogEvent, readAttachedValue, readAttachment, type Stream } from "@turnal/event-log";
import { toAppError } from "@turnal/platform";

export interface RawRecord {
  seq: number;
  session_id: string;
  adapter: string | undefined;
  received_at: string;
  payload: unknown;
}

/** The event with its tool input or output in place, where the log keeps that in the attachment file. */
export function withContent(stream: Stream, event: LogEvent): LogEvent {
  if (event.type === "tool.call" && event.payload.input_ref) {
    return { ...event, payload: { ...event.payload, input: readAttachedValue(stream, event.payload.input_ref) } };
  }
  if (event.type === "tool.result" && event.payload.output_ref) {
    return { ...event, payload: { ...event.payload, output: readAttachedValue(stream, event.payload.output_ref) } };
  }
  return event;
}

/** The hook payloads behind some events, each once, and why any could not be read. */
export function rawRecordsOf(stream: Stream, events: LogEvent[]): { records: RawRecord[]; errors: string[] } {
  const records = new Map<number, RawRecord>();
  const errors = new Set<string>();
  for (const { raw_ref: ref, seq, session_id, adapter, time } of events) {
    if (!ref || records.has(ref.offset)) continue;
    try {
      const payload = JSON.parse(new TextDecoder().decode(readAttachment(stream, ref)));
      records.set(ref.offset, { seq, session_id, adapter, received_at: time, payload });
    } catch (error) {
      errors.add(toAppError(error).message);
    }
  }
  return { records: [...records.values()], errors: [...errors] };
}
