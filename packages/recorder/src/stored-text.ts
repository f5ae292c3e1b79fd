import { type AttachedValue, type Attachment, appendAttachment, REDACTED, type Stream } from "@turnal/event-log";
import { JsonMasker, MASK, type Redactor } from "@turnal/redaction";
import type { Config } from "@turnal/workspace";

/** A hook's payload as it arrived, and as it parsed. */
export interface RawPayload {
  bytes: Uint8Array;
  value: unknown;
  /** Long fields were cut. */
  truncated?: boolean | undefined;
}

/** A longer tool input or output goes to the attachment file. */
const INLINE_BYTES = 2048;
const SUMMARY_LENGTH = 400;
/** Turns and files are found by these, so they are never masked. */
const ID_OR_PATH =
  /^(?:cwd|(?:session|conversation|prompt|turn|tool_?use|call|agent)_?id|(?:file|notebook|transcript)_?path)$/i;

export function payloadMasker(redactor: Redactor): JsonMasker {
  return new JsonMasker(redactor, (field) => ID_OR_PATH.test(field));
}

/** Whether stored text lacks a secret that it had, and so cannot be used again as it is. */
export function wasMasked(stored: string): boolean {
  return stored.includes(MASK);
}

/** The payload's own bytes, unless it holds a secret. */
export function maskedBytes({ bytes, value }: RawPayload, masker: JsonMasker): Uint8Array {
  const masked = masker.mask(value);
  return masked === value ? bytes : Buffer.from(JSON.stringify(masked));
}

/** Everything that an agent or a person wrote passes through here on its way into the store. */
export class StoredText {
  readonly #stream: Stream;
  readonly #secrets: Config["secrets"];
  readonly #raw: RawPayload | undefined;
  readonly #masker: JsonMasker | undefined;
  #rawRef: Attachment | undefined;

  /** Without a redactor, nothing is masked. */
  constructor(stream: Stream, secrets: Config["secrets"], raw: RawPayload | undefined, redactor: Redactor | undefined) {
    this.#stream = stream;
    this.#secrets = secrets;
    this.#raw = raw;
    this.#masker = redactor && payloadMasker(redactor);
  }

  get withholdsPrompts(): boolean {
    return !this.#secrets.store_prompts;
  }

  /** Stores the payload once. It is not stored at all if any kind of text is withheld, since it may hold any kind. */
  rawRef(): Attachment | undefined {
    if (!this.#raw || !this.#secrets.store_prompts || !this.#secrets.store_tool_io) return undefined;
    this.#rawRef ??= appendAttachment(
      this.#stream,
      this.#masker ? maskedBytes(this.#raw, this.#masker) : this.#raw.bytes,
    );
    return this.#rawRef;
  }

  /** The events' values are parts of the payload, so each is scanned once. */
  mask<T>(value: T): T {
    return this.#masker ? this.#masker.mask(value) : value;
  }

  /** Prompts, replies and intents. */
  prose(text: string): string {
    return this.withholdsPrompts ? REDACTED : this.mask(text);
  }

  prompt(text: string): { text: string; redacted: boolean; masked: true | undefined } {
    const stored = this.prose(text);
    return { text: stored, redacted: this.withholdsPrompts, masked: wasMasked(stored) || undefined };
  }

  summary(text: string | undefined, isProse: boolean): string | undefined {
    return this.#keepsTool(isProse) ? this.mask(text)?.slice(0, SUMMARY_LENGTH) : undefined;
  }

  /** A tool's input or output: in line if short, otherwise by reference, and into the stored payload if it is there. */
  toolValue(value: unknown, isProse: boolean): [inline?: unknown, attached?: AttachedValue] {
    if (!this.#keepsTool(isProse)) return [REDACTED];
    const masked = this.mask(value);
    if (fitsIn(masked, INLINE_BYTES) >= 0) return [masked];
    const field = Object.entries(this.#raw?.value ?? {}).find(([, candidate]) => candidate === value)?.[0];
    const rawRef = field === undefined ? undefined : this.rawRef();
    return [
      undefined,
      rawRef ? { ...rawRef, field } : appendAttachment(this.#stream, Buffer.from(JSON.stringify(masked))),
    ];
  }

  #keepsTool(isProse: boolean): boolean {
    return this.#secrets.store_tool_io && !(isProse && this.withholdsPrompts);
  }
}

/** Roughly what is left of `budget` after the value's JSON, without building it. Stops once it is overspent. */
function fitsIn(value: unknown, budget: number): number {
  if (typeof value !== "object" || value === null) return budget - (typeof value === "string" ? value.length : 0) - 8;
  let left = budget - 8;
  for (const key in value) {
    if (left < 0) break;
    left = fitsIn((value as Record<string, unknown>)[key], left - key.length);
  }
  return left;
}
