import type { Connection } from "@swarmboard/board";
import { BoardError, builtIn, consumerName } from "@swarmboard/core";

/** The broker pauses until a time, so "until resumed" is a distant one. */
const distantTime = "2200-01-01T00:00:00Z";

/** Stops or restarts deliveries to every replica of an agent. What they hold already they finish. Needs the operator. */
export async function setPaused(connection: Connection, name: string, isPaused: boolean): Promise<void> {
  const { session, charter } = connection;
  const queues = new Map(
    charter.agents
      .filter(({ reads }) => reads.length > 0)
      .map((agent) => [agent.name, agent.reads.map((topic) => consumerName(agent.name, topic))]),
  ).set(builtIn.verifier, [consumerName(builtIn.verifier)]);
  const consumers = queues.get(name);
  if (!consumers) {
    const names = [...queues.keys()].map((known) => JSON.stringify(known)).join(", ");
    throw new BoardError("bad_argument", `No agent named ${JSON.stringify(name)} reads a topic. These do: ${names}.`);
  }
  const request = isPaused ? { pause_until: distantTime } : {};
  for (const consumer of consumers)
    await session.call(`CONSUMER.PAUSE.${session.subjects.boardStream}.${consumer}`, request);
}
