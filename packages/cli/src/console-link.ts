import { openSession, pause } from "@swarmboard/board";
import { builtIn, hasCode } from "@swarmboard/core";
import type { LocalSwarm } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";

/** The address that signs the operator in to the console of a swarm that this process runs. */
export async function consoleLink(local: LocalSwarm, signal: AbortSignal): Promise<string> {
  const session = await openSession(local.access(builtIn.operator), async (opened) => opened);
  const close = (): void => void session.nc.close();
  signal.addEventListener("abort", close);
  try {
    while (true) {
      signal.throwIfAborted();
      try {
        return (await askReview(session, "console", {})).url;
      } catch (error) {
        // A busy machine, or a large board, can outlast the wait of one request.
        if (!hasCode(error, "review_unreachable", "outcome_unknown")) throw error;
        await pause(200, signal);
      }
    }
  } finally {
    signal.removeEventListener("abort", close);
    await session.close();
  }
}
