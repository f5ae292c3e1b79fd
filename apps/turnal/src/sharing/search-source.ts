import type { SharedSource } from "@turnal/history";
import { toAppError } from "@turnal/platform";
import { Sharing, sharedTurns } from "@turnal/shared-history";
import type { Workspace } from "@turnal/workspace";
import { warn } from "../terminal/output.js";
import { deviceName } from "../views/sharing.js";

/** The pulled turns, as search takes them. Trouble with sharing costs a warning, and not the local results. */
export async function pulledTurnSource(workspace: Workspace): Promise<SharedSource | undefined> {
  const sharing = await Sharing.open(workspace).catch((error) =>
    warn(`Pulled turns were not searched. ${toAppError(error).message}`),
  );
  if (!sharing) return undefined;
  const versions = new Map(
    sharing.ledger.versions(sharing.key.id).map(({ locator, revision }) => [`${locator} ${revision}`, locator]),
  );
  return {
    keys: () => [...versions.keys()],
    load(keys) {
      const wanted = new Map(keys.map((key) => [versions.get(key), key]));
      return sharedTurns(sharing).flatMap(({ locator, publisher, device, bundle }) => {
        const key = wanted.get(locator);
        if (!key) return [];
        const { session: sessionId, turn: number, agent: adapter, model, started_at: startedAt, prompt = "" } = bundle;
        const { intents = [], replies = [], files = [] } = bundle;
        const text = {
          prompt,
          intent: intents.join("\n"),
          reply: replies.join("\n"),
          path: files.map(({ path }) => path).join("\n"),
        };
        return {
          key,
          locator,
          publisher: deviceName(publisher, device),
          sessionId,
          number,
          adapter,
          model,
          startedAt,
          text,
        };
      });
    },
  };
}
