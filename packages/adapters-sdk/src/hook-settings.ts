import type { HookProblem, InstallOptions, JsonObject, SettingsEdit, SettingsFile } from "./adapter.js";
import { isObject, itemsAt, textAt, valueAt } from "./fields.js";
import { isTurnalHook } from "./hook-line.js";
import { listAt, removalEdits } from "./settings-edits.js";

type Path = SettingsEdit["path"];

/** For the agent's own timeout. Only a backstop: it is above the longest deadline that Turnal can be given. */
export const HOST_TIMEOUT_SECONDS = 30;

export interface HookSettings {
  path: string;
  personal?: boolean;
  /** `grouped` is `hooks.<Event>[].hooks[]`. `flat` is `hooks.<event>[]`, beside `"version": 1`. */
  layout: "grouped" | "flat";
  events: string[];
  /** The hook as it should stand in the file. */
  entry(event: string, options: InstallOptions): JsonObject;
}

export interface FoundHook {
  event: string;
  command: string | undefined;
  /** The hook's whole group, if the group holds no other hook. */
  place: Path;
}

const commandOf = (hook: unknown): string | undefined => textAt(hook, "bash") ?? textAt(hook, "command");

/** Turnal's hooks in a settings file of either layout. */
export function findHooks(settings: JsonObject): FoundHook[] {
  return Object.keys(isObject(settings.hooks) ? settings.hooks : {}).flatMap((event) =>
    itemsAt(settings, "hooks", event).flatMap((item, itemIndex) => {
      const hooks = valueAt(item, "hooks") === undefined ? [item] : itemsAt(item, "hooks");
      const itemPlace = ["hooks", event, itemIndex];
      return hooks
        .map((hook, index) => ({
          event,
          command: commandOf(hook),
          place: hooks.length === 1 ? itemPlace : [...itemPlace, "hooks", index],
        }))
        .filter(({ command }) => isTurnalHook(command));
    }),
  );
}

/** A settings file that gets exactly one hook of ours on each event, and keeps every other hook as it is. */
export function hookSettings({ path, personal = false, layout, events, entry }: HookSettings): SettingsFile {
  const inspect = (settings: JsonObject, options: InstallOptions): HookProblem[] => {
    const found = findHooks(settings);
    return [...new Set([...events, ...found.map(({ event }) => event)])].flatMap((event): HookProblem[] => {
      const ours = found.filter((hook) => hook.event === event);
      const wanted = events.includes(event) && commandOf(entry(event, options));
      if (ours.length === 1 && ours[0]?.command === wanted) return [];
      return [{ event, kind: ours.length === 0 ? "missing" : "changed" }];
    });
  };

  const install = (settings: JsonObject, options: InstallOptions): SettingsEdit[] => {
    const wrong = inspect(settings, options).map(({ event }) => event);
    for (const event of wrong) listAt(settings, ["hooks", event]);
    const outdated = findHooks(settings).flatMap(({ event, place }) => (wrong.includes(event) ? [place] : []));
    const additions = events
      .filter((event) => wrong.includes(event))
      .map((event) => {
        const hook = entry(event, options);
        return { path: ["hooks", event, -1], value: layout === "flat" ? hook : { hooks: [hook] } };
      });
    const version = layout === "flat" && settings.version === undefined ? [{ path: ["version"], value: 1 }] : [];
    return [...version, ...removalEdits(settings, outdated), ...additions];
  };

  const remove = (settings: JsonObject): SettingsEdit[] => {
    const edits = removalEdits(
      settings,
      findHooks(settings).map(({ place }) => place),
    );
    const onlyVersionStays = edits[0]?.path.length === 1 && Object.keys(settings).sort().join() === "hooks,version";
    return onlyVersionStays ? [...edits, { path: ["version"], value: undefined }] : edits;
  };

  return { path, personal, install, remove, inspect };
}
