import { textAt, valueAt } from "../fields.js";
import {
  type Manifest,
  PROTOCOL,
  PROTOCOL_VERSION,
  type ProtocolEvent,
  parseEvents,
  protocolLine,
} from "./messages.js";

/** What an author writes. */
export interface ProtocolAdapter<Payload = unknown> {
  manifest: Omit<Manifest, "protocol_versions">;
  /** Gives no events for a hook that it does not know. It may throw, which costs that one hook call. */
  normalize(hook: string, payload: Payload): ProtocolEvent[] | Promise<ProtocolEvent[]>;
}

/** Answers the requests on standard input until it closes. */
export async function serve<Payload>(adapter: ProtocolAdapter<Payload>): Promise<void> {
  // Loaded here, because every hook loads this package.
  const { createInterface } = await import("node:readline");
  for await (const line of createInterface({ input: process.stdin })) {
    if (line.trim()) process.stdout.write(await answer(adapter, line));
  }
}

/** The lines that answer one request. Never throws. */
export async function answer<Payload>(adapter: ProtocolAdapter<Payload>, line: string): Promise<string> {
  let id = "";
  let code = "invalid_request";
  try {
    const request: unknown = JSON.parse(line);
    id = textAt(request, "id") ?? "";
    if (!id || textAt(request, "protocol") !== PROTOCOL || valueAt(request, "version") !== PROTOCOL_VERSION) {
      throw new TypeError(`A request needs an id, and version ${PROTOCOL_VERSION} of the protocol ${PROTOCOL}.`);
    }
    const [method, hook] = [textAt(request, "method"), textAt(request, "hook")];
    if (method === "describe") {
      const manifest = { ...adapter.manifest, protocol_versions: [PROTOCOL_VERSION] };
      return protocolLine({ id, type: "manifest", manifest });
    }
    if (method !== "normalize" || !hook) throw new TypeError("The method must be describe, or normalize with a hook.");
    code = "normalize_failed";
    const events = await adapter.normalize(hook, valueAt(request, "payload") as Payload);
    code = "invalid_event";
    return parseEvents(events)
      .map((event) => protocolLine({ id, type: "event", event }))
      .join("");
  } catch (error) {
    return protocolLine({ id, type: "error", error: { code, message: String(valueAt(error, "message") ?? error) } });
  }
}
