import { AppError } from "@turnal/platform";
import type { RawPayload } from "../stored-text.js";

/** A larger payload is kept with its long fields cut. */
const WHOLE_PAYLOAD_BYTES = 8 << 20;
/** A larger one is refused unread. */
export const MAX_PAYLOAD_BYTES = 128 << 20;
const CUT_STRING_LENGTH = 256 << 10;
const CUT_LIST_LENGTH = 10_000;

export function malformed(adapter: string, reason: string): AppError {
  return new AppError("malformed-payload", `A ${adapter} hook payload was not recorded: ${reason}.`, {
    hint: "If this repeats, the agent's hook format may have changed. Upgrade Turnal.",
  });
}

/** Throws a plain reason that quotes none of the payload, which may be text that must not be stored. */
export function parseRawPayload(bytes: Uint8Array): RawPayload {
  if (bytes.length > MAX_PAYLOAD_BYTES) throw new RangeError(`it is larger than ${MAX_PAYLOAD_BYTES >> 20} MiB`);
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new SyntaxError(bytes.length === 0 ? "it is empty" : "it is not valid JSON");
  }
  if (bytes.length <= WHOLE_PAYLOAD_BYTES) return { bytes, value };
  const cut = JSON.stringify(value, (_, field: unknown) => {
    if (typeof field === "string" && field.length > CUT_STRING_LENGTH) {
      return `${field.slice(0, CUT_STRING_LENGTH)}\n[cut by turnal: ${field.length - CUT_STRING_LENGTH} more characters]`;
    }
    if (Array.isArray(field) && field.length > CUT_LIST_LENGTH) {
      return [...field.slice(0, CUT_LIST_LENGTH), `[cut by turnal: ${field.length - CUT_LIST_LENGTH} more items]`];
    }
    return field;
  });
  return { bytes: Buffer.from(cut), value: JSON.parse(cut), truncated: true };
}
