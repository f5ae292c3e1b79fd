import { AppError, shellWord } from "@turnal/platform";
import type { NetworkOptions, Remote, RemoteListing } from "./git/remote.js";
import type { Chain, OnProgress } from "./ledger.js";
import { type BlockedTurn, Outbox, type TurnSource } from "./outbox.js";
import { fetchTips } from "./pull.js";
import type { Sharing } from "./sharing.js";
import { type ChainEnd, Refusal, sealBatch } from "./wire/batch.js";

export interface SyncOptions extends NetworkOptions {
  onProgress?: OnProgress | undefined;
}

export interface PushResult {
  published: number;
  blocked: BlockedTurn[];
  heldBack: number;
  /** The remote had lost some of what this device published, and has it again. */
  restored: boolean;
  listing: RemoteListing;
}

const OUTBOX_REF = "refs/outbox";

/** Publishes every pending turn. It may be killed at any point, and run again. */
export async function push(sharing: Sharing, source: TurnSource, options: SyncOptions = {}): Promise<PushResult> {
  const remote = sharing.remote(options);
  if (!sharing.isApproved) {
    throw new AppError("not-approved", "Nothing was pushed, because the sharing policy is not approved.", {
      hint: "See what would leave with `turnal share preview`, then approve it with `turnal share preview --approve`.",
    });
  }
  return sharing.locked("sync push", async () => {
    const { mirror, ledger, key, policy } = sharing;
    const listing = await remote.list();
    const remoteTip = listing.tips.get(key.id);
    const chain = await catchUpWithRemote(sharing, remote, remoteTip);

    const outbox = new Outbox(sharing, source.history);
    let tip = chain.tip ?? undefined;
    let end: ChainEnd = chain;
    let published = 0;
    for await (const batch of outbox.batches(source.redactor, options.onProgress)) {
      const sealed = sealBatch(
        key,
        policy,
        end,
        batch.map(([, bundle]) => bundle),
      );
      end = sealed.end;
      tip = await mirror.commit(OUTBOX_REF, tip, `Batch ${end.sequence}`, sealed.files);
      published += batch.length;
    }
    if (tip && tip !== remoteTip) await remote.push(tip, key.id);
    if (tip && published > 0) {
      await ledger.accept(chain, tip);
      await mirror.tidy();
    }
    outbox.settle();
    const restored = chain.tip !== null && chain.tip !== remoteTip;
    return { published, blocked: outbox.blocked, heldBack: outbox.heldBack, restored, listing };
  });
}

/** A push may have arrived without this device hearing of it. What the remote has, signed with our key, counts as published. */
async function catchUpWithRemote(sharing: Sharing, remote: Remote, remoteTip: string | undefined): Promise<Chain> {
  const { mirror, ledger, key, channel } = sharing;
  const chain = ledger.chain(channel, key.id);
  if (!remoteTip || remoteTip === chain.tip || (chain.tip && (await mirror.isAncestor(remoteTip, chain.tip))))
    return chain;
  const tip = (await fetchTips(sharing, remote, [key.id])).get(key.id);
  if (tip instanceof AppError) throw tip;
  try {
    await ledger.accept(chain, tip as string);
    return ledger.chain(channel, key.id);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new AppError(
      "own-ref-changed",
      `Someone else has changed this device's ref on the remote: ${error.message}.`,
      {
        hint:
          "Find out who, and keep a copy if you need one. Then delete it, and push again to restore it:\n" +
          `  git push ${shellWord(sharing.address)} :${remote.refOf(key.id)}`,
      },
    );
  }
}
