// The one place where the two products meet. Nothing of Turnal's is loaded until it is needed, and SQLite only if
// the project has a Turnal store.
import { AppError } from "@turnal/platform";
import type { WorkSource } from "@turritopsis/stage-maintenance";

/** One recorded change to a file. */
export interface FileCause {
  path: string;
  /** `turn`, `ambiguous`, `concurrent`, `outside` or `rollback`. */
  by: string;
  /** Only if the snapshots leave no doubt. Otherwise `candidates` has the turns that may have made it. */
  turn?: string | undefined;
  candidates?: string[] | undefined;
  /** What the agent said that it was solving. */
  intent?: string | undefined;
  intent_confidence?: string | undefined;
  request?: string | undefined;
  time?: string | undefined;
}

/** Paths are from the project's root. Every answer is bounded and has its secrets masked. */
export interface RecordedHistory extends WorkSource {
  /** For each file, the latest changes since it had the given hash. */
  causesOf(files: { path: string; hash: string | undefined }[]): Promise<FileCause[][]>;
  search(query: string, options: { limit: number; path?: string | undefined }): Promise<object[]>;
  showTurn(name: string): Promise<object>;
  blame(path: string, first: number, last: number): Promise<object>;
}

const findProject = async (projectRoot: string) => (await import("./turnal-project.js")).findTurnalProject(projectRoot);

export async function findHistory(projectRoot: string): Promise<RecordedHistory | undefined> {
  const project = await findProject(projectRoot);
  if (!project) return undefined;
  const { TurnalHistory } = await import("./turnal-history.js").catch((cause) => {
    throw new AppError("sqlite-unusable", "Turnal's history cannot be read without better-sqlite3.", {
      hint: "Install Turritopsis again, with its optional dependencies.",
      cause,
    });
  });
  return new TurnalHistory(projectRoot, project);
}

export async function requireHistory(projectRoot: string): Promise<RecordedHistory> {
  const history = await findHistory(projectRoot);
  if (history) return history;
  throw new AppError("no-workspace", `Turnal does not record ${projectRoot}.`, {
    hint: "Run `turnal init` there first.",
  });
}

/** The files that Turnal is told never to keep, which Turritopsis then never reads either. */
export async function deniedGlobs(projectRoot: string): Promise<string[]> {
  return (await findProject(projectRoot))?.denyGlobs ?? [];
}
