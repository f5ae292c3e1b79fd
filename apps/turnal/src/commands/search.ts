import { existsSync } from "node:fs";
import { compareHits, type Embedder, History, resolveSession, type SearchOptions } from "@turnal/history";
import { AppError, errorCode, toAppError } from "@turnal/platform";
import {
  findRoot,
  forgetProject,
  layoutOf,
  listProjects,
  openWorkspace,
  type RegisteredProject,
  userFolders,
} from "@turnal/workspace";
import { command, JSON_FLAG, usageError } from "../command.js";
import { currentWorkspace } from "../context.js";
import { parseMoment } from "../moment.js";
import { openHistory } from "../open-history.js";
import { workspacePaths } from "../paths.js";
import { pulledTurnSource } from "../sharing/search-source.js";
import { dim, printJson, remark, warn } from "../terminal/output.js";
import { page } from "../terminal/pager.js";
import { withProgress } from "../terminal/progress.js";
import { hitJson, hitLines, type ProjectHit } from "../views/search.js";

export const search = command({
  positionals: {
    query: { type: "string", array: true, describe: "Words, a path or a question. Punctuation is plain text" },
  },
  flags: {
    limit: { type: "number", alias: "n", default: 20, describe: "At most this many turns; 0 for no limit" },
    session: { type: "string", describe: "Only this session" },
    agent: { type: "string", describe: "Only this agent, such as claude" },
    path: { type: "string", array: true, describe: "Only turns that changed this file or folder" },
    since: { type: "string", describe: "From this date or age on, such as 2026-05-01, yesterday or 3d" },
    until: { type: "string", describe: "Up to and including this date, or up to this age" },
    "all-worktrees": { type: "boolean", describe: "Include every worktree in the store" },
    "all-projects": { type: "boolean", describe: "Include every project on this machine" },
    semantic: { type: "boolean", describe: "Also match by meaning; downloads an 8 MB model once" },
    pager: { type: "boolean", default: true, describe: "Page long output; --no-pager turns it off" },
    ...JSON_FLAG,
  },
  examples: [
    ["turnal search token refresh", "Turns that mention it, or wrote it"],
    ['turnal search "why did sync block" --all-projects --semantic', "Ask every project, by meaning too"],
    ["turnal search --since 3d -- --force", "Words that begin with a dash go after --"],
  ],
  async run(args) {
    const query = [...(args.query ?? []), ...(args["--"] ?? [])].join(" ");
    if (!query.trim()) throw usageError("Say what to look for.");
    const options: SearchOptions = {
      limit: args.limit,
      agent: args.agent,
      since: args.since === undefined ? undefined : parseMoment(args.since, "start"),
      until: args.until === undefined ? undefined : parseMoment(args.until, "end"),
      allWorktrees: args["all-worktrees"] || args["all-projects"],
      embedder: args.semantic ? await embedderOrNotice() : undefined,
    };
    const searchIn = async (history: History, paths: string[] | undefined): Promise<ProjectHit[]> => {
      const sessionIds = args.session === undefined ? undefined : [resolveSession(history, args.session).id];
      const shared = await pulledTurnSource(history.workspace);
      return withProgress("Indexing", (onProgress) =>
        history.search(query, { ...options, sessionIds, paths, shared, onProgress }),
      );
    };

    let hits: ProjectHit[];
    if (args["all-projects"]) {
      const fromRoots = args.path?.map((path) => path.replace(/^\.\/|\/+$/g, ""));
      hits = (await inEveryProject((history) => searchIn(history, fromRoots)))
        .sort(compareHits)
        .slice(0, args.limit || undefined);
    } else {
      const history = await openHistory();
      hits = await searchIn(history, workspacePaths(history.workspace, args.path));
    }
    if (args.json) return printJson(hits.map(hitJson));
    if (hits.length === 0) remark([dim("No turn matches.")]);
    await page(
      hits.flatMap((hit, at) => [...(at > 0 ? [""] : []), ...hitLines(hit)]),
      args.pager,
    );
  },
});

async function embedderOrNotice(): Promise<Embedder | undefined> {
  const { loadEmbedder, MODEL_NAME } = await import("@turnal/embeddings");
  try {
    return await loadEmbedder({
      cacheFolder: userFolders().cache,
      endpoint: process.env.HF_ENDPOINT,
      offline: /^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? ""),
      onDownload: () => remark([dim(`Downloading ${MODEL_NAME} (8 MB). Nothing of yours is sent.`)]),
    });
  } catch (error) {
    const { message, hint } = toAppError(error);
    warn(`${message} These are keyword matches only.\n${hint}`);
    return undefined;
  }
}

/** A project that cannot be searched costs a warning, and not the others' results. */
async function inEveryProject(work: (history: History) => Promise<ProjectHit[]>): Promise<ProjectHit[]> {
  // That registers it, and waits for its hooks.
  if (findRoot(process.cwd())) await currentWorkspace().catch(() => {});
  const hits: ProjectHit[][] = [];
  for (const project of listProjects(userFolders())) {
    let history: History | undefined;
    try {
      history = openProject(project);
      const named = { ...project, store_id: history.workspace.identity.store_id };
      hits.push((await work(history)).map((hit) => ({ ...hit, project: named })));
    } catch (error) {
      if (errorCode(error) === "invalid-query") throw error;
      if (errorCode(error) !== "unknown-target") warn(`${project.root} was not searched. ${toAppError(error).message}`);
    } finally {
      history?.close();
    }
  }
  return hits.flat();
}

function openProject({ root }: RegisteredProject): History {
  const user = userFolders();
  if (existsSync(layoutOf(root, user).store)) return new History(openWorkspace(root, user));
  forgetProject(user, root);
  throw new AppError("no-workspace", "Its store is gone, so it is off the list until Turnal is used there again.");
}
