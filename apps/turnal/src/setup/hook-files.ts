// One view of the two kinds of file that hold hooks: an agent's settings, and a plugin that is ours as a whole.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import {
  type Adapter,
  type HookProblem,
  type InstallOptions,
  PLUGIN_MARK,
  type PluginFile,
  type SettingsEdit,
  type SettingsFile,
} from "@turnal/adapters-sdk";
import {
  applyJsonEdits,
  type JsonSettings,
  readJsonSettings,
  readTomlSettings,
  removeTomlValues,
} from "@turnal/agent-settings";
import { AppError, readTextFile, toAppError } from "@turnal/platform";

/** `text` is what the file should hold, or `undefined` if it should go. */
export type Rewrite = { text: string | undefined } | undefined;

export interface HookFile {
  path: string;
  personal: boolean;
  retired: boolean;
  /** Both give nothing if the file is already as it should be. */
  install(options: InstallOptions): Rewrite;
  remove(): Rewrite;
  inspect(options: InstallOptions): HookProblem[];
}

export function hookFiles(root: string, { settingsFiles, pluginFiles = [] }: Adapter): HookFile[] {
  return [
    ...settingsFiles.map((file) => settingsFile(root, file)),
    ...pluginFiles.map((file) => pluginFile(root, file)),
  ];
}

function settingsFile(root: string, file: SettingsFile): HookFile {
  const isToml = file.path.endsWith(".toml");
  const read = (): JsonSettings => (isToml ? readTomlSettings : readJsonSettings)(join(root, file.path));
  const rewrite = (editsFor: (settings: JsonSettings["value"]) => SettingsEdit[]): Rewrite => {
    const before = read();
    try {
      const edits = editsFor(before.value);
      if (edits.length === 0) return undefined;
      const { text = "" } = isToml
        ? removeTomlValues(
            before,
            edits.map(({ path }) => path),
          )
        : applyJsonEdits(before, edits);
      return { text: /^\s*(\{\s*\})?\s*$/.test(text) && !isLink(before.path) ? undefined : text };
    } catch (cause) {
      const hint = "Fix the file and run the command again. It was not changed.";
      throw new AppError("invalid-settings", `${before.path}: ${toAppError(cause).message}.`, { hint, cause });
    }
  };
  return {
    path: file.path,
    personal: file.personal,
    retired: file.retired === true,
    install: (options) => rewrite((settings) => file.install(settings, options)),
    remove: () => rewrite((settings) => file.remove(settings)),
    inspect: (options) => file.inspect(read().value, options),
  };
}

const isLink = (path: string): boolean => lstatSync(path).isSymbolicLink();

function pluginFile(root: string, file: PluginFile): HookFile {
  const path = join(root, file.path);
  // Git may have changed the line ends on checkout.
  const read = (): string | undefined => readTextFile(path)?.replaceAll("\r\n", "\n");
  return {
    path: file.path,
    personal: false,
    retired: false,
    install(options) {
      const [present, text] = [read(), file.text(options)];
      if (present?.trim() && !present.startsWith(PLUGIN_MARK)) {
        throw new AppError("invalid-settings", `${path} was not written by Turnal.`, {
          hint: "Rename the file and run the command again. It was not changed.",
        });
      }
      return present === text ? undefined : { text };
    },
    remove: () => (read()?.startsWith(PLUGIN_MARK) ? { text: undefined } : undefined),
    inspect(options) {
      const present = read();
      return present === file.text(options)
        ? []
        : [{ event: "every event", kind: present === undefined ? "missing" : "changed" }];
    },
  };
}
