import { AppError } from "@turnal/platform";
import {
  checkFileSize,
  decodeText,
  normalizeLineEnds,
  readInputFile,
  resolveUserPath,
  UPDATE_MODES,
  type UpdateMode,
} from "@turritopsis/stage-store";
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

export const updateStage = defineCommand({
  command: "update-stage <stage-id>",
  describe: "Write a Stage's body, or one section of it",
  builder: (parser) =>
    parser
      .positional("stage-id", REQUIRED)
      .options({
        "body-file": { ...textOption("The Markdown file, or - for standard input; at most 1 MiB"), demandOption: true },
        ...REVISION_OPTION,
        ...NOTE_OPTIONS,
        actor: { ...textOption(NOTE_OPTIONS.actor.describe), demandOption: true },
        mode: {
          describe: "Replace the body, append to it, or create the Stage",
          choices: UPDATE_MODES,
          default: "replace",
          coerce: (mode: string) => `${mode}`.trim().toLowerCase(),
        },
        section: textOption("The heading of the only section to change"),
        title: textOption("With --mode create: the title (default: the body's heading)"),
        current: textOption("With --mode create: the Current (default: the id's prefix)"),
        verification: { ...textOption("A check that was run; may be repeated"), array: true },
        commit: textOption("The related Git commit"),
        ...STORE_OPTIONS,
      })
      .example(
        "$0 update-stage project.handoff --body-file handoff.md --expected-revision 1f99b2b29eb5558b --actor codex",
        "",
      ),
  async handler(flags) {
    const mode = flags.mode as UpdateMode;
    if (flags.expectedRevision === undefined && mode !== "create") {
      throw new AppError("usage", "Missing required argument: expected-revision", {
        hint: `\`turritopsis get-stage ${flags.stageId}\` prints the revision.`,
      });
    }
    const store = storeOf(flags);
    const text =
      flags.bodyFile === "-" ? await readStandardInput() : readInputFile(resolveUserPath(".", flags.bodyFile));
    printJson(await store.update({ ...flags, mode, body: normalizeLineEnds(text) }));
  },
});

async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    checkFileSize("Standard input", size);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), "Standard input");
}
