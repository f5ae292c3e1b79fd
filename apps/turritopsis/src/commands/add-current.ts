import { defineCommand, NOTE_OPTIONS, REQUIRED, STORE_OPTIONS, storeOf, textOption } from "../command.js";
import { printJson } from "../output.js";

export const addCurrent = defineCommand({
  command: "add-current <id> <name>",
  describe: "Add a Current: a lasting family of questions",
  builder: (parser) =>
    parser
      .positional("id", REQUIRED)
      .positional("name", REQUIRED)
      .options({
        glyph: textOption("A symbol for the map"),
        blurb: textOption("What belongs in it"),
        ...NOTE_OPTIONS,
        ...STORE_OPTIONS,
      })
      .example('$0 add-current ops Operations --blurb "Running it"', ""),
  async handler(flags) {
    const { id, name, glyph = "", blurb = "" } = flags;
    printJson({ ...(await storeOf(flags).addCurrent({ id, name, glyph, blurb }, flags)), stages: [] });
  },
});
