import type { CallToolResult, McpServer, StandardSchemaWithJSON, ToolAnnotations } from "@modelcontextprotocol/server";
import { toAppError } from "@turnal/platform";
import { clip } from "@turritopsis/stage-store";
import * as z from "zod";

export interface ToolDefinition<Input extends z.ZodObject> {
  name: string;
  description: string;
  /** Strings, numbers, booleans, enums and arrays of strings only: some clients drop a server for anything richer. */
  input: Input;
  annotations: ToolAnnotations;
  /** The result is sent as JSON in one text block. */
  run(input: z.output<Input>): unknown;
}

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

export interface Tool {
  register(server: McpServer): void;
}

interface Property {
  type: string;
  enum?: string[];
}

export function defineTool<Input extends z.ZodObject>(definition: ToolDefinition<Input>): Tool {
  const { name, description, annotations } = definition;
  const inputSchema = flatSchema(definition.input);
  const call = async (input: z.output<Input>): Promise<CallToolResult> => {
    try {
      return { content: [{ type: "text", text: JSON.stringify(await definition.run(input)) }] };
    } catch (error) {
      const { message, hint } = toAppError(error);
      return { content: [{ type: "text", text: hint ? `${message}\n${hint}` : message }], isError: true };
    }
  };
  return { register: (server) => void server.registerTool(name, { description, inputSchema, annotations }, call) };
}

/** Publishes a plain object schema, and accepts what models commonly send in place of the declared types. */
function flatSchema<Input extends z.ZodObject>(input: Input): StandardSchemaWithJSON<unknown, z.output<Input>> {
  const { properties = {}, required } = z.toJSONSchema(input, { io: "input" });
  const published = { type: "object", properties, ...(required && { required }) };
  const types = new Map(Object.entries(properties as Record<string, Property>));
  const usage = [...types.keys()].map((key) => (required?.includes(key) ? `${key} (required)` : key)).join(", ");
  return {
    "~standard": {
      version: 1,
      vendor: "turritopsis",
      jsonSchema: { input: () => published, output: () => published },
      validate(value) {
        const given = Object.entries(value as object).map(([key, argument]) => [
          key,
          tolerate(argument, types.get(key)),
        ]);
        const { data, error } = input.safeParse(Object.fromEntries(given));
        if (!error) return { value: data };
        const problems = error.issues.map(({ path, message }) => [...path.slice(0, 1), message].join(": "));
        return { issues: [{ message: `${clip(problems.join("; "), 500)}. The arguments are ${usage}.` }] };
      },
    },
  };
}

function tolerate(argument: unknown, property: Property | undefined): unknown {
  if (typeof argument !== "string" || !property) return argument ?? undefined;
  const word = property.type === "string" && !property.enum ? undefined : argument.trim().toLowerCase();
  if (word === undefined) return argument;
  if (word === "") return undefined;
  if (property.type === "number") return Number(word);
  if (property.type === "boolean") return word === "true" || (word === "false" ? false : argument);
  return property.type === "array" ? [argument] : word;
}
