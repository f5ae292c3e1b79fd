import { defineCommand, NOTE_OPTIONS, REQUIRED, REVISION_OPTION, STORE_OPTIONS, storeOf } from "../command.js";
import { printJson } from "../output.js";

export const remove = defineCommand({
  command: "remove <stage-id>",
  describe: "Remove a Stage; restore brings it back",
  builder: (parser) =>
    parser
      .positional("stage-id", REQUIRED)
      .options({ ...REVISION_OPTION, ...NOTE_OPTIONS, ...STORE_OPTIONS })
      .example('$0 remove flow.overview --reason "Never filled"', ""),
  handler: async (flags) => printJson(await storeOf(flags).remove(flags)),
});
