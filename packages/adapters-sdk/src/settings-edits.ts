import type { HookProblem, JsonObject, SettingsEdit } from "./adapter.js";
import { isTurnalHook } from "./hook-line.js";

type Path = SettingsEdit["path"];

/** A hook as it stands in the settings; `command` and any other fields that the agent takes. */
export type HookEntry = JsonObject & { command: string };

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The list at `path`, or an empty one if it is absent. Throws if something else stands in its way. */
export function listAt(settings: JsonObject, path: string[]): unknown[] {
  let value: unknown = settings;
  for (const [depth, key] of path.entries()) {
    if (!isObject(value)) throw new TypeError(`"${path.slice(0, depth).join(".")}" must be an object`);
    value = value[key];
    if (value === undefined) return [];
  }
  if (!Array.isArray(value)) throw new TypeError(`"${path.join(".")}" must be a list`);
  return value;
}

/** Edits that remove the given places, and with them each list or object that holds nothing else. */
export function removalEdits(settings: JsonObject, places: Path[]): SettingsEdit[] {
  const within = (value: unknown, path: Path, inside: Path[]): Path[] => {
    if (inside.length === 0 || inside.some((place) => place.length === path.length)) return inside.slice(0, 1);
    // Last first, so that one removal does not move the next.
    const keys = Array.isArray(value) ? [...value.keys()].reverse() : Object.keys(value as JsonObject);
    const removals = keys.flatMap((key) => {
      const deeper = inside.filter((place) => place[path.length] === key);
      return within((value as JsonObject)[key], [...path, key], deeper);
    });
    const emptied = removals.filter((place) => place.length === path.length + 1).length === keys.length;
    return emptied && path.length > 0 ? [path] : removals;
  };
  return within(settings, [], places).map((path) => ({ path, value: undefined }));
}

interface FoundHook {
  event: string;
  command: unknown;
  /** The hook's whole group, if the group holds no other hook. */
  place: Path;
}

// The three functions below serve the shape that several agents share: hooks.<Event>[].hooks[].command.

export function findGroupedHooks(settings: JsonObject): FoundHook[] {
  const events = isObject(settings.hooks) ? Object.entries(settings.hooks) : [];
  return events.flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((group, groupIndex) => {
      const hooks: unknown[] = Array.isArray(group?.hooks) ? group.hooks : [];
      const groupPlace = ["hooks", event, groupIndex];
      return hooks.flatMap((hook, index) => {
        if (!isObject(hook) || !isTurnalHook(hook.command)) return [];
        return {
          event,
          command: hook.command,
          place: hooks.length === 1 ? groupPlace : [...groupPlace, "hooks", index],
        };
      });
    }),
  );
}

export function inspectGroupedHooks(settings: JsonObject, wanted: Record<string, HookEntry>): HookProblem[] {
  const found = findGroupedHooks(settings);
  return Object.entries(wanted).flatMap(([event, entry]): HookProblem[] => {
    const ours = found.filter((hook) => hook.event === event);
    if (ours.length === 1 && ours[0]?.command === entry.command) return [];
    return [{ event, kind: ours.length === 0 ? "missing" : "changed" }];
  });
}

/** Leaves exactly one hook of ours on each wanted event, and every other hook as it is. */
export function installGroupedHooks(settings: JsonObject, wanted: Record<string, HookEntry>): SettingsEdit[] {
  const events = inspectGroupedHooks(settings, wanted).map(({ event }) => event);
  for (const event of events) listAt(settings, ["hooks", event]);
  const outdated = findGroupedHooks(settings).filter(({ event }) => events.includes(event));
  return [
    ...removalEdits(
      settings,
      outdated.map(({ place }) => place),
    ),
    ...events.map((event) => ({ path: ["hooks", event, -1], value: { hooks: [wanted[event]] } })),
  ];
}
