// Version 1 of the protocol between Turnal and an executable named turnal-adapter-NAME.
import { posix, win32 } from "node:path";
import * as z from "zod/mini";

export const PROTOCOL = "turnal-adapter";
export const PROTOCOL_VERSION = 1;
export const EXECUTABLE_PREFIX = "turnal-adapter-";
export const ADAPTER_NAME = /^[a-z0-9][a-z0-9._-]{0,63}$/;
export const LIMITS = { timeout_ms: 5000, max_lines: 128, max_line_bytes: 8 << 20 } as const;
export const EVENT_TYPES = [
  "session.start",
  "prompt.user",
  "tool.call",
  "tool.result",
  "assistant.message",
  "turn.finish",
] as const;

export interface Manifest {
  /** The end of the executable's name. */
  name: string;
  display_name: string;
  adapter_version: string;
  provider: string;
  protocol_versions: number[];
  event_types: ProtocolEvent["type"][];
}

export type ProtocolEvent = {
  session_id: string;
  /** Absolute. Turnal finds the workspace from it. */
  cwd: string;
  /** A second event of the same type with the same id is dropped. */
  source_id?: string;
  provider_turn_id?: string;
  model?: string;
  permission_mode?: string;
  transcript_path?: string;
} & (
  | { type: "session.start"; parent_session_id?: string; parent_tool_use_id?: string }
  | { type: "prompt.user"; text: string }
  | { type: "tool.call"; tool_name: string; tool_use_id?: string; input?: unknown; mutation_already_applied?: boolean }
  | { type: "tool.result"; tool_name: string; tool_use_id?: string; output?: unknown; is_error?: boolean }
  /** Also finishes the turn. */
  | { type: "assistant.message"; text: string }
  | { type: "turn.finish" }
);

export type Request = { id: string } & (
  | { method: "describe" }
  | { method: "normalize"; hook: string; payload: unknown }
);

export function protocolLine(message: object): string {
  return `${JSON.stringify({ protocol: PROTOCOL, version: PROTOCOL_VERSION, ...message })}\n`;
}

const filled = (): z.ZodMiniString<string> => z.string("is missing").check(z.minLength(1, "is empty"));

// Lazy, so that a hook that needs neither schema does not build them.
const manifestSchema = z.lazy(() =>
  z.object({
    name: filled().check(z.regex(ADAPTER_NAME, `must match ${ADAPTER_NAME}`)),
    display_name: filled(),
    adapter_version: filled(),
    provider: filled(),
    protocol_versions: z.array(z.number()).check(z.refine((all) => all.includes(PROTOCOL_VERSION), "must include 1")),
    event_types: z
      .array(z.enum(EVENT_TYPES, "is not a known event type"))
      .check(z.refine((all) => all.length > 0 && new Set(all).size === all.length, "must be unique and not empty")),
  }),
);

const eventSchema = z.lazy(() => {
  // Other languages write an unset field as null or as an empty string.
  const optional = <T>(schema: z.ZodMiniType<T>) =>
    z.optional(
      z.pipe(
        z.nullable(schema),
        z.transform((given) => given || undefined),
      ),
    );
  const [text, flag] = [optional(z.string()), optional(z.boolean())];
  const id = /^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$/;
  const common = {
    session_id: filled().check(z.regex(id, `must match ${id}`)),
    cwd: filled().check(z.refine((path) => posix.isAbsolute(path) || win32.isAbsolute(path), "must be absolute")),
    source_id: text,
    provider_turn_id: text,
    model: text,
    permission_mode: text,
    transcript_path: text,
  };
  const tool = { ...common, tool_name: filled(), tool_use_id: text };
  const anything = z.optional(z.unknown());
  return z.discriminatedUnion(
    "type",
    [
      z
        .object({ ...common, type: z.literal("session.start"), parent_session_id: text, parent_tool_use_id: text })
        .check(
          z.refine(({ parent_session_id: parent }) => !parent || id.test(parent), "has an invalid parent_session_id"),
          z.refine(
            (start) => start.parent_session_id?.toLowerCase() !== start.session_id.toLowerCase(),
            "is its own parent",
          ),
          z.refine(
            (start) => !start.parent_tool_use_id || start.parent_session_id,
            "has a parent_tool_use_id but no parent_session_id",
          ),
        ),
      z.object({ ...common, type: z.enum(["prompt.user", "assistant.message"]), text: z._default(z.string(), "") }),
      z.object({ ...tool, type: z.literal("tool.call"), input: anything, mutation_already_applied: flag }),
      z.object({ ...tool, type: z.literal("tool.result"), output: anything, is_error: flag }),
      z.object({ ...common, type: z.literal("turn.finish") }),
    ],
    "is not a known event type",
  );
});

function parsed(what: string, schema: z.ZodMiniType, value: unknown): unknown {
  const { data, error } = schema.safeParse(value);
  const issue = error?.issues[0];
  if (!issue) return data;
  const problem = issue.message === "Invalid input" ? "has the wrong type" : issue.message;
  throw new TypeError(`${[what, ...issue.path].join(".")} ${problem}`);
}

export function parseManifest(value: unknown): Manifest {
  return parsed("manifest", manifestSchema, value) as Manifest;
}

/** Checks one batch: all that an adapter made of one payload. */
export function parseEvents(values: unknown[]): ProtocolEvent[] {
  if (values.length > LIMITS.max_lines) throw new RangeError(`there are more than ${LIMITS.max_lines} events`);
  const events = values.map((value) => parsed("event", eventSchema, value) as ProtocolEvent);
  if (events.some(({ session_id, cwd }) => session_id !== events[0]?.session_id || cwd !== events[0]?.cwd)) {
    throw new TypeError("the events of one batch must share their session_id and cwd");
  }
  return events;
}
