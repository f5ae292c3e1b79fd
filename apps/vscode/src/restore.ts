import { isDeepStrictEqual } from "node:util";
import { type Cli, CliError } from "./cli.js";
import type { DiffReport, FileReport, PlanReport } from "./reports.js";

export type Restore = { kind: "rollback" | "revert"; target: string };

export interface Preview extends Restore {
  plan: PlanReport;
}

const changed = (): CliError =>
  new CliError(
    "workspace-changed",
    "The project has changed since the preview, so nothing was done. Preview it again.",
  );

function run<T>(cli: Cli, { kind, target }: Restore, ...flags: string[]): Promise<T> {
  return cli.json(kind, ...(kind === "rollback" ? [`--to=${target}`, "--workspace-git=false"] : [target]), ...flags);
}

export async function preview(cli: Cli, restore: Restore): Promise<Preview> {
  return { ...restore, plan: await run(cli, restore, "--dry-run") };
}

/** Each file as it is, and as it would be. */
export async function previewedFiles(cli: Cli, shown: Preview): Promise<FileReport[]> {
  const { files, workspace_tree: tree } = await (shown.kind === "rollback"
    ? cli.json<DiffReport>("diff", shown.target, "--rollback-preview")
    : run<DiffReport>(cli, shown, "--dry-run", "--contents"));
  if (tree !== shown.plan.workspace_tree) throw changed();
  return files;
}

/** Carries out what was previewed, or nothing. Gives the checkpoint that undoes it. */
export async function apply(cli: Cli, shown: Preview): Promise<string> {
  // The command checks the files, under its lock. The plan may differ without them: another agent may have begun.
  if (!isDeepStrictEqual((await preview(cli, shown)).plan, shown.plan)) throw changed();
  const consent = shown.plan.active_turns?.length ? ["--yes"] : [];
  const result = await run<{ safety_commit_sha?: string }>(
    cli,
    shown,
    `--expect-workspace-tree=${shown.plan.workspace_tree}`,
    ...consent,
  );
  if (!result.safety_commit_sha) throw changed();
  return result.safety_commit_sha;
}
