import { parseArgs } from "node:util";
import { type ParseEntry, parse } from "shell-quote";

export interface StatedIntent {
  problem: string;
  scope?: string[] | undefined;
  evidence?: string[] | undefined;
}

export interface IntentCommand extends StatedIntent {
  session: string | undefined;
  /** The command line does nothing else. */
  alone: boolean;
}

const MAX_COMMAND_LENGTH = 16_384;
const SEPARATORS = ["&&", "||", ";", "|", "&"];
const OPTIONS = {
  problem: { type: "string" },
  session: { type: "string" },
  turn: { type: "string" },
  scope: { type: "string", multiple: true },
  evidence: { type: "string", multiple: true },
  json: { type: "boolean" },
} as const;

/** What a hook asks of the model. Without a turn, it stands for the whole session. */
export function intentInstruction(sessionId: string, turn: number | undefined): string {
  const turnFlag = turn === undefined ? "" : ` --turn ${turn}`;
  return (
    `Turnal records this project's history. Before you change files in ${turnFlag ? "this" : "each"} turn, say why, once for each distinct problem: ` +
    `turnal intent --session ${sessionId}${turnFlag} --problem "<what is wrong or missing, in one sentence>" ` +
    "--scope <file or folder; repeat as needed>. Skip it if you only read."
  );
}

/** The command runs in the agent's sandbox, where it may be unable to write. So the pre-tool hook reads it instead. */
export function intentInCommand(command: string | undefined): IntentCommand | undefined {
  if (!command?.includes("turnal intent") || command.length > MAX_COMMAND_LENGTH) return undefined;
  try {
    const commands = splitCommands(parse(command.replaceAll("\\\n", ""), (name) => ({ variable: name })));
    const isIntent = ([program, verb]: ParseEntry[]): boolean =>
      /(^|\/)turnal$/.test(String(program)) && verb === "intent";
    const words = commands.find(isIntent)?.slice(2) ?? [];
    const redirectAt = words.findIndex((word) => typeof word !== "string" && "op" in word && word.op !== "glob");
    const args = (redirectAt < 0 ? words : words.slice(0, redirectAt)).map(literalWord);
    // What is left of `2>&1`.
    if (redirectAt >= 0 && args.at(-1) === "2") args.pop();
    const { problem, session, scope, evidence } = parseArgs({ args, options: OPTIONS }).values;
    const alone = commands.length === 1 && redirectAt < 0 && !/`|\$\(/.test(command);
    return problem?.trim() ? { problem: problem.trim(), session, scope, evidence, alone } : undefined;
  } catch {
    // Only the shell knows what this command line means, so the command itself records the intent.
    return undefined;
  }
}

function splitCommands(words: ParseEntry[]): ParseEntry[][] {
  const commands: ParseEntry[][] = [[]];
  for (const word of words) {
    if (typeof word !== "string" && "op" in word && SEPARATORS.includes(word.op)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands;
}

function literalWord(word: ParseEntry): string {
  if (typeof word === "string") return word;
  if ("pattern" in word) return word.pattern;
  throw new TypeError("The word depends on a variable.");
}
