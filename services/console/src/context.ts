import type { Connection, Presence, VerdictLog } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import type { BoardState, Projection } from "@swarmboard/projection";

/** What the console reads. It changes nothing itself: it asks the review service, as the command line does. */
export interface ConsoleContext {
  connection: Connection;
  verdicts: VerdictLog;
  projection: Projection;
  state: BoardState;
  swarm: SwarmSettings;
  presence(): Presence;
}
