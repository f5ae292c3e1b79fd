import type { History } from "@turnal/history";
import { toAppError } from "@turnal/platform";
import { Outbox, publishersOf, Sharing } from "@turnal/shared-history";
import { count } from "../terminal/format.js";

/** One line for `turnal status`, if sharing was ever set up. It scans nothing and contacts nobody. */
export async function sharingSummary(history: History): Promise<string | undefined> {
  try {
    const sharing = await Sharing.open(history.workspace);
    if (!sharing?.isEnabled) return sharing && "turned off";
    const publishers = publishersOf(sharing);
    const turns = (local: boolean): number =>
      publishers.reduce((sum, one) => sum + (one.local === local ? one.turns : 0), 0);
    const quarantined = publishers.filter(({ quarantine }) => quarantine).length;
    const parts = [
      `${count(turns(true), "turn")} published`,
      `${new Outbox(sharing, history).turns.length} not yet`,
      `${turns(false)} pulled`,
      ...(sharing.isApproved ? [] : ["policy not approved"]),
      ...(quarantined > 0 ? [`${count(quarantined, "publisher")} in quarantine`] : []),
    ];
    return `${parts.join(", ")}; see \`turnal share status\``;
  } catch (error) {
    return toAppError(error).message;
  }
}
