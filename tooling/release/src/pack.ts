// `npm run package`: builds, and writes every publishable tarball and the VS Code extension to release/.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { publishablePackages, REPOSITORY } from "./packages.js";

const release = join(REPOSITORY, "release");
rmSync(release, { recursive: true, force: true });

// `turnal version` reports it. A source archive has no commit.
const { stdout: commit } = await execa("git", ["rev-parse", "HEAD"], { cwd: REPOSITORY, reject: false });
await execa("pnpm", ["build"], { cwd: REPOSITORY, env: commit ? { TURNAL_COMMIT: commit } : {} });
for (const { folder } of publishablePackages())
  await execa("pnpm", ["pack", "--pack-destination", release], { cwd: folder });
await execa("pnpm", ["vsix", "--out", release], { cwd: join(REPOSITORY, "apps/vscode") });
for (const name of readdirSync(release)) console.log(`release/${name}`);
