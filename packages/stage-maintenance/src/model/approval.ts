import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { AppError, runGit, toAppError, writeFileAtomic } from "@turnal/platform";
import type { StoreLayout } from "@turritopsis/stage-store";
import { configFileOf, type ModelSettings } from "./settings.js";

/** `stateFolder` is the user's own, where a repository cannot put an approval. */
function approvalFile(stateFolder: string, { dataFile }: StoreLayout, { baseUrl, apiKeyEnv }: ModelSettings): string {
  const id = createHash("sha256")
    .update(JSON.stringify([dataFile, baseUrl, apiKeyEnv]))
    .digest("hex");
  return join(stateFolder, "approved-endpoints", id);
}

export function approveEndpoint(stateFolder: string, layout: StoreLayout, settings: ModelSettings): void {
  writeFileAtomic(approvalFile(stateFolder, layout, settings), "", { mode: 0o600 });
}

/** A config file that Git tracks came with a clone or a pull, and must not choose alone where a secret is sent. */
export async function requireApprovedEndpoint(
  stateFolder: string,
  layout: StoreLayout,
  settings: ModelSettings,
): Promise<void> {
  if (
    !settings.endpointFromFile ||
    existsSync(approvalFile(stateFolder, layout, settings)) ||
    !(await isTracked(layout))
  )
    return;
  const { baseUrl, apiKeyEnv } = settings;
  throw new AppError(
    "needs-approval",
    `Git tracks ${configFileOf(layout)}, which would send project files and the value of ${apiKeyEnv} to ${baseUrl}.`,
    {
      hint: "Nothing was sent. If you trust that, run `turritopsis maintain --approve`.",
      details: { baseUrl, apiKeyEnv },
    },
  );
}

async function isTracked({ folder }: StoreLayout): Promise<boolean> {
  try {
    return (await runGit(["ls-files", "--", ":(icase)config.json"], { cwd: folder })).stdout.length > 0;
  } catch (error) {
    return !toAppError(error).message.includes("not a git repository");
  }
}
