import { AppError, toAppError } from "@turnal/platform";
import yargs, { type Argv } from "yargs";
import { BUILD_INFO } from "./build-info.js";
import { type Command, declare, usageError } from "./command.js";
import { COMMANDS, type Entry } from "./command-table.js";
import { printError } from "./terminal/output.js";

export async function runCli(args: string[]): Promise<void> {
  // A reader such as `head` may leave early.
  process.stdout.on("error", () => process.exit());
  const parser = yargs(withImpliedSubcommand(args))
    .scriptName("turnal")
    .usage("turnal <command>\n\nRecords what coding agents do in a project, and gets you back to any point.")
    .example([
      ["turnal init", "Start recording this project"],
      ["turnal diff", "See what the last turn changed"],
      ["turnal rollback --to latest:pre", "Take the last turn back"],
    ])
    .locale("en")
    .version(BUILD_INFO.version)
    .alias({ version: "v", help: "h" })
    .parserConfiguration({
      "populate--": true,
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "greedy-arrays": false,
    })
    .strict()
    .recommendCommands()
    .wrap(Math.min(process.stdout.columns || 110, 110))
    .fail((message, error) => {
      throw error && error.name !== "YError" ? error : usageError(message ?? error.message);
    });
  register(parser, COMMANDS);
  try {
    if (args.length === 0) parser.showHelp("log");
    else await parser.parseAsync();
  } catch (thrown) {
    const error = toAppError(thrown);
    const options = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined);
    printError(
      error.code === "usage" || (thrown as Error).name === "YError" ? withHelpHint(error, args) : error,
      options.includes("--json"),
    );
    process.exitCode = 1;
  }
}

/** Each command's code is loaded only when it runs, or when its help is asked for. */
function register(parser: Argv, entries: Entry[]): Argv {
  for (const entry of entries) {
    const { usage, summary, hidden } = entry;
    const describe = hidden ? false : summary;
    if ("subcommands" in entry) {
      const builder = (group: Argv): Argv =>
        register(group, entry.subcommands).example([entry.example]).demandCommand(1, `${usage} needs a subcommand.`);
      parser.command(usage, describe as string, builder);
      continue;
    }
    let loaded: Command;
    const builder = async (inner: Argv): Promise<Argv> => {
      loaded = await entry.load();
      return declare(inner, loaded);
    };
    parser.command(usage, describe as string, builder, async (parsed) => {
      if (parsed["--"] && !entry.takesPaths) throw usageError("This command takes nothing after `--`.");
      process.exitCode = (await loaded.run(parsed as never)) ?? 0;
    });
  }
  return parser;
}

/** `replay TARGET` is `replay checkout TARGET`. A default command in yargs would take over the group's help. */
function withImpliedSubcommand(args: string[]): string[] {
  const [first, second = "--help"] = args;
  const group = COMMANDS.find(({ usage }) => usage === first);
  if (!group || !("subcommands" in group) || !group.implied) return args;
  const names = group.subcommands.flatMap(({ usage }) => usage).map((usage) => usage.split(" ")[0]);
  return [...names, "--help", "-h"].includes(second) ||
    names.includes(args.find((arg, at) => at > 0 && !arg.startsWith("-")))
    ? args
    : args.toSpliced(1, 0, group.implied);
}

function withHelpHint({ message }: AppError, [first]: string[]): AppError {
  const known = COMMANDS.some(({ usage }) => [usage].flat()[0]?.split(" ")[0] === first);
  return new AppError("usage", message, { hint: `See \`turnal ${known ? `${first} ` : ""}--help\`.` });
}
