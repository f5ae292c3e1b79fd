import type * as z from "zod/mini";

/** A stored record, or `undefined` if it is missing, torn or of another shape. */
export function parseRecord<T>(text: string | undefined, schema: z.ZodMiniType<T>): T | undefined {
  if (!text) return undefined;
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
