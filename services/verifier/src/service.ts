import { announcePresence, type Connection, runQueue, watchErasures } from "@swarmboard/board";
import { chooseJudge, type Swarm, verifierAckWaitMs } from "@swarmboard/config";
import { builtIn, consumerName, type VerifierStatus } from "@swarmboard/core";
import { TokenBudget } from "./budget.ts";
import { publishCheckpoints } from "./checkpoints.ts";
import { Examiner } from "./examiner.ts";
import { boardViewOf, Verifier } from "./verifier.ts";

/** A check that takes longer is waiting for a host, a worker or a model, so the queue hands out another. */
const slowAfterMs = 200;
/** Most entries need only their signature checked, which takes less time than asking the queue for them. */
const prefetchMax = 56;

export async function serveVerifier(connection: Connection, swarm: Swarm, signal: AbortSignal): Promise<void> {
  const { session } = connection;
  const { concurrency, tokensPerHourMax } = swarm.verifier;
  const budget = tokensPerHourMax === undefined ? undefined : new TokenBudget(tokensPerHourMax);
  const examiner = await Examiner.open(swarm, boardViewOf(connection), budget);
  const verifier = new Verifier(connection, swarm, examiner, budget);
  const judge = chooseJudge(swarm, process.env);
  const consumer = consumerName(builtIn.verifier);
  const lanes = [
    { name: "entries", stream: session.subjects.boardStream, consumer },
    { name: "rechecks", stream: session.subjects.verdictStream, consumer },
  ];
  announcePresence(
    session,
    signal,
    (): VerifierStatus => ({
      ...judge,
      deferred: verifier.deferrals.describe(),
      failingSources: verifier.refresher.failingCount || undefined,
    }),
  );
  session.log.info({ judge: judge.judge }, "ready");
  try {
    const queue = { lanes, concurrency, slowAfterMs, prefetchMax, ackWaitMs: verifierAckWaitMs, signal };
    await Promise.all([
      verifier.followVerdicts(signal),
      watchErasures(connection, signal, () => verifier.forget()),
      publishCheckpoints(connection, signal),
      runQueue(session, { ...queue, handle: (...given) => verifier.handle(...given) }),
    ]);
  } finally {
    await examiner.close();
  }
}
