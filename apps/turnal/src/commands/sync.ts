import { publishersOf, pull, push } from "@turnal/shared-history";
import { command, JSON_FLAG } from "../command.js";
import { requireSharing, scanOutbox, sharingWithTurns } from "../sharing/open-sharing.js";
import { canAsk } from "../terminal/ask.js";
import { count, some } from "../terminal/format.js";
import { dim, remark, report, styled } from "../terminal/output.js";
import { withProgress } from "../terminal/progress.js";
import { deviceName, listingJson, listingLines, outboxJson, quarantineLines, withheldLines } from "../views/sharing.js";

function announce(address: string): void {
  if (process.stderr.isTTY) remark([dim(`Contacting ${address}`)]);
}

export const syncPush = command({
  flags: { "dry-run": { type: "boolean", describe: "Only say what would leave; contacts nobody" }, ...JSON_FLAG },
  examples: [["turnal sync push", "Publish every finished turn that the remote lacks"]],
  async run(args) {
    const [sharing, source] = await sharingWithTurns();
    const { address, isApproved } = sharing;
    sharing.requireEnabled();
    if (args["dry-run"]) {
      const outbox = await scanOutbox(sharing, source);
      const { pending } = outbox;
      return report(
        args,
        { dry_run: true, approved: isApproved, remote: address, ...outboxJson(outbox), turns: pending },
        [
          `Would publish ${count(pending.length, "turn")} to ${address}${pending.length > 0 ? `: ${some(pending)}` : ""}.`,
          ...withheldLines(outbox),
          ...(isApproved ? [] : ["The policy needs your approval first: turnal share preview --approve"]),
        ],
      );
    }
    if (isApproved) announce(address);
    const result = await withProgress("Publishing turns", (onProgress) =>
      push(sharing, source, { onProgress, interactive: canAsk() }),
    );
    const { published, blocked, heldBack, restored, listing } = result;
    report(
      args,
      { dry_run: false, remote: address, published, blocked, held_back: heldBack, restored, ...listingJson(listing) },
      [
        published > 0 ? `Published ${count(published, "turn")} to ${address}.` : "Nothing new to publish.",
        ...(restored ? ["The remote had lost turns that this device published, and has them again."] : []),
        ...withheldLines(result),
        ...listingLines(sharing, listing),
      ],
    );
    return blocked.length > 0 ? 1 : 0;
  },
});

export const syncPull = command({
  flags: JSON_FLAG,
  examples: [["turnal sync pull", "Fetch and check your teammates' turns"]],
  async run(args) {
    const sharing = await requireSharing();
    announce(sharing.address);
    const { received, failed, listing } = await withProgress("Checking batches", (onProgress) =>
      pull(sharing, { onProgress, interactive: canAsk() }),
    );
    const quarantined = publishersOf(sharing).filter(({ quarantine }) => quarantine);
    const pulled = received.reduce((sum, { turns }) => sum + turns, 0);
    report(args, { remote: sharing.address, pulled, received, quarantined, failed, ...listingJson(listing) }, [
      ...received.map(
        ({ device, publisher, turns }) => `Pulled ${count(turns, "turn")} from ${deviceName(publisher, device)}.`,
      ),
      pulled > 0 ? dim("Read them with `turnal share list` or `turnal search`.") : "Nothing new was pulled.",
      ...failed.map(({ device, reason }) => [
        styled("red", "not fetched: "),
        `device ${device.slice(0, 8)}. ${reason}`,
      ]),
      ...quarantineLines(quarantined),
      ...listingLines(sharing, listing),
    ]);
    const hasWrongId = listing.tips.size === 0 && listing.otherRepoIds.length > 0;
    return quarantined.length + failed.length > 0 || hasWrongId ? 1 : 0;
  },
});
