import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { resolveSession } from "@turnal/history";
import { AppError } from "@turnal/platform";
import { findRoot, listProjects, userFolders } from "@turnal/workspace";
import { HOOK_FILES } from "../adapters.js";
import { command, JSON_FLAG, usageError } from "../command.js";
import { openHistory } from "../open-history.js";
import { bold, dim, remark, report } from "../terminal/output.js";

const MAX_PORT = 65_535;

export const ui = command({
  flags: {
    open: { type: "boolean", default: true, describe: "Open a browser; --no-open only prints the address" },
    port: { type: "number", describe: "The port on 127.0.0.1", defaultDescription: "4747, or a free one" },
    project: { type: "string", describe: "Begin at this project: its folder, or its name on the list" },
    session: { type: "string", describe: "Begin at this session" },
    ...JSON_FLAG,
  },
  examples: [
    ["turnal ui", "Browse this project, or from elsewhere all of them"],
    ["turnal ui --project ~/code/shop --session claude-7f2a --no-open", "Print the address of one session"],
  ],
  async run(args) {
    if ((args.port ?? 0) > MAX_PORT) throw usageError(`--port must be at most ${MAX_PORT}.`);
    if (args.project !== undefined) process.chdir(folderOf(args.project));
    const isAsked = args.project !== undefined || args.session !== undefined;
    // Opening the history here builds its index with a progress line, and not behind a waiting page.
    const history = isAsked
      ? await openHistory()
      : findRoot(process.cwd()) && (await openHistory().catch(() => undefined));
    const start = history
      ? { root: history.workspace.root, sessionId: args.session && resolveSession(history, args.session).id }
      : undefined;
    if (history) history.close();

    const load = createRequire(__filename);
    const { startPrism } = load("./prism.cjs") as typeof import("../prism.js");
    const prism = await startPrism({
      port: args.port,
      assets: join(__filename, "../web"),
      protectedPaths: HOOK_FILES,
      prices: () => load("./price-table.cjs").listPrices,
      start,
    });
    report(args, { url: prism.address }, [["Turnal Prism is at ", bold(prism.address)]]);
    const isOpened = args.open && (await prism.openBrowser());
    remark([
      dim(`${args.open && !isOpened ? "No browser was found, so open that address yourself. " : ""}Ctrl+C stops it.`),
    ]);
  },
});

function folderOf(given: string): string {
  const listed = listProjects(userFolders());
  const named = listed.filter(({ name }) => name === given);
  // A project often has a subfolder named like itself, or like another project.
  if (named.length === 1 && named[0] && !existsSync(join(given, ".turnal"))) return named[0].root;
  if (existsSync(join(given, "/"))) return resolve(given);
  const candidates = (named.length > 0 ? named : listed).map(({ root }) => root);
  throw new AppError(
    "unknown-project",
    named.length > 0 ? `More than one project is named ${given}.` : `There is no folder or project ${given}.`,
    {
      hint:
        candidates.length > 0
          ? ["Give one of these folders:", ...candidates].join("\n  ")
          : "Run `turnal init` in a project first.",
    },
  );
}
