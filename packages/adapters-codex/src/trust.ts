import { isTurnalHook, itemsAt, type TrustProbe, textAt, valueAt } from "@turnal/adapters-sdk";

/** Asks the app server for `hooks/list`. No thread is started, and no trust is changed. */
export const trustProbe: TrustProbe = {
  arguments: ["app-server"],
  opening: { id: 1, method: "initialize", params: { clientInfo: { name: "turnal", version: "1" } } },
  next(message, root) {
    const id = valueAt(message, "method") ? undefined : valueAt(message, "id");
    const error = textAt(message, "error", "message");
    if (id && error) throw new Error(error);
    if (id === 1)
      return { send: [{ method: "initialized" }, { id: 2, method: "hooks/list", params: { cwds: [root] } }] };
    return id === 2 ? { obstacles: obstaclesIn(itemsAt(message, "result", "data")) } : { send: [] };
  },
};

function obstaclesIn(folders: unknown[]): string[] {
  const ours = folders
    .flatMap((folder) => itemsAt(folder, "hooks"))
    .filter((hook) => isTurnalHook(textAt(hook, "command")));
  if (ours.length === 0)
    return ["it lists none of Turnal's hooks, so the folder is not trusted or hooks are turned off"];
  const stateOf = (hook: unknown): string =>
    valueAt(hook, "enabled") === false ? "disabled" : (textAt(hook, "trustStatus") ?? "untrusted");
  const states = ours.map(stateOf).filter((state) => state !== "trusted" && state !== "managed");
  return [...new Set(states)].map(
    (state) => `${states.filter((other) => other === state).length} of Turnal's ${ours.length} hooks are ${state}`,
  );
}
