import { type Connection, VerdictLog } from "@swarmboard/board";
import type { Swarm } from "@swarmboard/config";
import { ConsoleService, consoleModules } from "@swarmboard/console";
import { withProjection } from "@swarmboard/projection";
import { QueryService, queryModules } from "@swarmboard/query";
import { PendingWork, ReviewService, recheckModules, reviewModules } from "@swarmboard/review";

/** Review, the console and the query service use the same key, so they share a process and a projection. */
export async function serveReview(connection: Connection, swarm: Swarm, signal: AbortSignal): Promise<void> {
  const { session, log: board, decoder } = connection;
  const verdicts = new VerdictLog(session);
  verdicts.log.mayBeStale = board.mayBeStale;
  const query = new QueryService(connection, swarm);
  const review = new ReviewService(connection, swarm, query.hasFinished, signal);
  const folder = process.env.SWARMBOARD_PROJECTION_FOLDER;
  const modules = [...reviewModules, ...recheckModules(swarm), ...consoleModules(swarm), ...queryModules];
  let web: ConsoleService | undefined;
  session.meter?.addAlerts(async () => web?.alerts() ?? []);
  await withProjection({ session, board, decoder, verdicts }, { folder, modules, signal }, (projection, stopping) => {
    web = new ConsoleService({ connection, projection, swarm, presence: () => review.presence() }, stopping);
    const owed = (): ReadonlySet<string> => projection.module(PendingWork).tasks();
    return [...review.start(projection, web, stopping), web.run(), query.run(projection, owed, stopping)];
  });
}
