import { textAt, valueAt } from "../fields.js";
import {
  LIMITS,
  type Manifest,
  PROTOCOL,
  PROTOCOL_VERSION,
  type ProtocolEvent,
  parseEvents,
  parseManifest,
  protocolLine,
  type Request,
} from "./messages.js";

/** Gives one request line to an adapter, and returns the lines of its answer. */
export type Exchange = (request: string) => Promise<string[]>;

/** The adapter answered, in good form, that it could not do what was asked. */
export class AdapterRefusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export async function askManifest(exchange: Exchange, name: string): Promise<Manifest> {
  const manifests = await ask(exchange, { id: "doctor", method: "describe" }, "manifest");
  if (manifests.length !== 1) throw new TypeError(`it gave ${manifests.length} manifests instead of one`);
  const manifest = parseManifest(manifests[0]);
  if (manifest.name !== name) throw new TypeError(`manifest.name is ${manifest.name}, but the executable's is ${name}`);
  return manifest;
}

export async function askEvents(exchange: Exchange, hook: string, payload: unknown): Promise<ProtocolEvent[]> {
  return parseEvents(await ask(exchange, { id: "capture", method: "normalize", hook, payload }, "event"));
}

export async function ask(exchange: Exchange, request: Request, wanted: "manifest" | "event"): Promise<unknown[]> {
  const lines = (await exchange(protocolLine(request))).filter((line) => line.trim());
  return lines.map((line, index) => {
    const place = `line ${index + 1} of its answer`;
    if (Buffer.byteLength(line) > LIMITS.max_line_bytes) throw new RangeError(`${place} is longer than 8 MiB`);
    let message: unknown;
    try {
      message = JSON.parse(line);
    } catch {
      throw new SyntaxError(`${place} is not JSON`);
    }
    for (const [field, value] of Object.entries({ protocol: PROTOCOL, version: PROTOCOL_VERSION, id: request.id })) {
      if (valueAt(message, field) !== value) throw new TypeError(`${place} lacks "${field}":${JSON.stringify(value)}`);
    }
    const type = textAt(message, "type");
    if (type === "error") {
      throw new AdapterRefusal(textAt(message, "error", "code") ?? "error", textAt(message, "error", "message") ?? "");
    }
    if (type !== wanted) throw new TypeError(`${place} is not of the type ${wanted}`);
    return valueAt(message, wanted);
  });
}
