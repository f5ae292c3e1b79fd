import { fileURLToPath } from "node:url";
import { execa } from "execa";

const CLI = fileURLToPath(new URL("../../../apps/turritopsis/dist/turritopsis.js", import.meta.url));

const STAGES = {
  "manual.handoff": `# Current work

Type: handoff
Summary: The release is frozen until the rounding fix passes its checks.

Totals are off by a cent for three-way splits. Rounding each share was tried and made it worse.
`,
  "manual.release": `# Releasing

Type: build_release
Search hints: release deploy rollback
Summary: Tag main, and CI ships it.

To roll back, run the release job again with the previous tag.
`,
  "genesis.ftp": `# Releases by FTP

Status: historical
Search hints: release deploy rollback undo production
Summary: Until 2025 a bad deploy was undone by uploading the old files.
`,
};

/** Starts a store in `project`, writes three Stages and asks it two questions. */
export async function stageTour(project: string, env: NodeJS.ProcessEnv): Promise<void> {
  const turritopsis = (args: string[], input = "") =>
    execa(process.execPath, [CLI, ...args], { cwd: project, env, extendEnv: false, input });
  const show = async (...args: string[]): Promise<void> => {
    console.log(`\n$ turritopsis ${args.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ")}`);
    console.log((await turritopsis(args)).stdout);
  };

  await show("init", "--yes", "--name", "Shop", "--modules", "Manual");
  for (const [id, body] of Object.entries(STAGES)) {
    await turritopsis(["update-stage", id, "--mode", "create", "--body-file", "-", "--actor", "tour"], body);
  }
  console.log(`\nThree Stages were then added with update-stage: ${Object.keys(STAGES).join(", ")}.`);
  await show("search", "--text", "--limit", "1", "where did we leave off?");
  await show("search", "--text", "--limit", "2", "how do I undo a bad deploy?");
}
