import { openSession } from "@swarmboard/board";
import { builtIn } from "@swarmboard/core";
import { askReview } from "@swarmboard/review";
import type { LocalSwarm } from "@swarmboard/swarm";

/** The address that signs the operator in to the console of a swarm that this process runs. */
export async function consoleLink(local: LocalSwarm, signal: AbortSignal): Promise<string> {
  const session = await openSession(local.access(builtIn.operator), async (opened) => opened);
  const close = (): void => void session.nc.close();
  signal.addEventListener("abort", close);
  try {
    signal.throwIfAborted();
    return (await askReview(session, "console", {})).url;
  } finally {
    signal.removeEventListener("abort", close);
    await session.close();
  }
}
