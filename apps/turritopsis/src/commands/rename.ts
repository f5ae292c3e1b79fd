import { AppError } from "@turnal/platform";
import {
  defineCommand,
  NOTE_OPTIONS,
  REQUIRED,
  REVISION_OPTION,
  STORE_OPTIONS,
  storeOf,
  textOption,
} from "../command.js";
import { printJson } from "../output.js";

export const rename = defineCommand({
  command: "rename <stage-id> [new-id]",
  describe: "Change a Stage's id, title or Current",
  builder: (parser) =>
    parser
      .positional("stage-id", REQUIRED)
      .positional("new-id", { type: "string" })
      .options({
        title: textOption("The new title"),
        current: textOption("The Current to move it to (default: the one that the new id names)"),
        ...REVISION_OPTION,
        ...NOTE_OPTIONS,
        ...STORE_OPTIONS,
      })
      .example("$0 rename manual.deploy genesis.old-deploy", ""),
  async handler(flags) {
    if ((flags.newId ?? flags.title ?? flags.current) === undefined) {
      throw new AppError("usage", "There is nothing to change.", { hint: "Give a new id, --title or --current." });
    }
    printJson(await storeOf(flags).rename(flags));
  },
});
