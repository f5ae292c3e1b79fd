import { AppError } from "@turnal/platform";
import * as z from "zod/mini";

/** Who the changelog names for a change made in the browser. */
export const WEB_ACTOR = "human-web-ui";

export const optionalText = z.optional(z.string("must be a string"));

export function parsed<T>(schema: z.ZodMiniType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) =>
    issue.code === "unrecognized_keys"
      ? `There is no field ${issue.keys.join(", ")}`
      : `${issue.path.join(".")} ${issue.message}`.trim(),
  );
  throw new AppError("invalid-input", `${problems.join("; ")}.`);
}
