import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { folderSize } from "@turnal/platform";
import { stopResident } from "@turnal/recorder";
import { requireNoJournal } from "@turnal/rollback-engine";
import { sharingFolder } from "@turnal/shared-history";
import { withWritersStopped } from "@turnal/store-maintenance";
import { AGENT_CHOICES, openWorkspace, removeGitignoreLines, STORE_FOLDER } from "@turnal/workspace";
import { ADAPTERS, HOOK_FILES } from "../adapters.js";
import { command, JSON_FLAG } from "../command.js";
import { applySettings, chooseAdapters, planRemoval } from "../setup/agent-hooks.js";
import { removeSkillLinks } from "../setup/skills.js";
import { foldersToClear } from "../setup/store-folders.js";
import { canAsk, requireConsent } from "../terminal/ask.js";
import { byteSize } from "../terminal/format.js";
import { report } from "../terminal/output.js";

export const destroy = command({
  flags: {
    "remove-hooks": { type: "boolean", describe: "Also take Turnal's entries out of the agents' settings" },
    agent: { type: "string", choices: AGENT_CHOICES, describe: "Whose hooks to remove", defaultDescription: "all" },
    "dry-run": { type: "boolean", describe: "Only say what would go" },
    yes: { type: "boolean", alias: "y", describe: "Do not ask on a terminal" },
    ...JSON_FLAG,
  },
  examples: [["turnal destroy --remove-hooks", "Remove Turnal from this project; your files stay as they are"]],
  async run(args) {
    const workspace = openWorkspace(process.cwd());
    const { root, layout, user } = workspace;
    const views = foldersToClear(workspace);
    // Half of the user's work may exist only in the safety checkpoint.
    views.forEach(requireNoJournal);
    const adapters =
      (args.agent ?? "auto") === "auto" ? ADAPTERS : chooseAdapters(args.agent as string, root, user.home);
    const settings = args["remove-hooks"] ? planRemoval(root, adapters) : [];
    const bytes = folderSize(layout.local);
    const dryRun = args["dry-run"] === true;

    if (!dryRun) {
      if (canAsk())
        await requireConsent(
          `Delete all recorded history of ${root} (${byteSize(bytes)})? It cannot be undone.`,
          args.yes,
        );
      for (const view of views) await stopResident(view.layout);
      applySettings(settings);
      const links = views.flatMap(removeSkillLinks);
      // Once the identity is gone, hooks leave the store alone.
      if (workspace.kind === "primary") await withWritersStopped(workspace, "destroy", () => rmSync(layout.identity));
      const folders = views.flatMap((view) => [view.layout.local, view.layout.runtime]);
      for (const folder of workspace.kind === "primary" ? [...folders, sharingFolder(workspace)] : folders)
        rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
      removeGitignoreLines(root, [
        `${STORE_FOLDER}/`,
        ...links,
        ...HOOK_FILES.filter((path) => !existsSync(join(root, path))),
      ]);
    }

    const paths = settings.map(({ file }) => file.path);
    report(args, { dry_run: dryRun, store: layout.local, bytes, hooks_removed_from: paths }, [
      `${dryRun ? "Would delete" : "Deleted"} ${layout.local} (${byteSize(bytes)}).`,
      ...paths.map((path) => `${dryRun ? "Would remove" : "Removed"} Turnal's hooks from ${path}.`),
      ...(args["remove-hooks"] || workspace.identity.agents.length === 0
        ? []
        : ["The hooks stay in the agents' settings, and do nothing without a store."]),
    ]);
  },
});
