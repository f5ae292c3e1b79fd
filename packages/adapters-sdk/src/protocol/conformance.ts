import { isDeepStrictEqual } from "node:util";
import { AdapterRefusal, ask, askEvents, askManifest, type Exchange } from "./client.js";
import type { Manifest, Request } from "./messages.js";
import { answer, type ProtocolAdapter } from "./serve.js";

/** A payload as the agent really sends it. */
export interface Sample {
  hook: string;
  payload: unknown;
}

export function inProcessExchange<Payload>(adapter: ProtocolAdapter<Payload>): Exchange {
  return async (request) => (await answer(adapter, request)).split("\n");
}

/** Checks an adapter against protocol v1. Gives what is wrong, and nothing for an adapter that conforms. */
export async function checkConformance(name: string, exchange: Exchange, samples: Sample[]): Promise<string[]> {
  const problems: string[] = [];
  const check = async (title: string, work: () => Promise<unknown>, mayRefuse = false): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (!(mayRefuse && error instanceof AdapterRefusal)) problems.push(`${title}: ${(error as Error).message}`);
    }
  };

  let manifest: Manifest | undefined;
  await check("describe", async () => {
    manifest = await askManifest(exchange, name);
  });
  const unknownMethod = { id: "check", method: "no-such-method" } as unknown as Request;
  const mustRefuse = async (): Promise<never> => {
    await ask(exchange, unknownMethod, "event");
    throw new Error("it must answer with an error");
  };
  await check("an unknown method", mustRefuse, true);
  for (const payload of [null, [], {}]) {
    await check(
      `the payload ${JSON.stringify(payload)}`,
      () => askEvents(exchange, samples[0]?.hook ?? "x", payload),
      true,
    );
  }

  let eventCount = 0;
  for (const [index, { hook, payload }] of samples.entries()) {
    await check(`sample ${index + 1} (${hook})`, async () => {
      const events = await askEvents(exchange, hook, payload);
      eventCount += events.length;
      const undeclared = events.find(({ type }) => manifest && !manifest.event_types.includes(type));
      if (undeclared) throw new Error(`the manifest does not list ${undeclared.type}`);
      if (!isDeepStrictEqual(events, await askEvents(exchange, hook, payload))) {
        throw new Error("the same payload gave other events the second time");
      }
    });
  }
  return eventCount === 0 && samples.length > 0 ? [...problems, "samples: none gave an event"] : problems;
}
