import { defineCommand, NOTE_OPTIONS, REQUIRED, STORE_OPTIONS, storeOf } from "../command.js";
import { printJson } from "../output.js";

export const add = defineCommand({
  command: "add <current-id> <stage-id> <title>",
  describe: "Add an empty Stage to a Current",
  builder: (parser) =>
    parser
      .positional("current-id", REQUIRED)
      .positional("stage-id", REQUIRED)
      .positional("title", REQUIRED)
      .options({ ...NOTE_OPTIONS, ...STORE_OPTIONS })
      .example('$0 add manual manual.handoff "Current work"', ""),
  async handler(flags) {
    const { currentId: current, stageId, actor, reason } = flags;
    const title = flags.title || stageId;
    await storeOf(flags).update({ mode: "create", stageId, current, title, body: "", actor, reason });
    printJson({ id: stageId, title, body: "" });
  },
});
