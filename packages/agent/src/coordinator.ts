import { type Connection, subscriberOf } from "@swarmboard/board";
import type { Agent } from "./definition.ts";
import { serveAgent } from "./runtime.ts";

/**
 * Writes each submission to its sequential topic. The broker hands out one submission at a time, and its
 * copy lands once, so any number of replicas are one writer and the spare ones are standbys.
 */
export function serveCoordinator(connection: Connection, signal: AbortSignal): Promise<void> {
  const agent: Agent = {
    on: subscriberOf(connection, []).reads,
    handle({ topic, body, key, provenance }, { write }) {
      const destination = connection.charter.topics.find(({ submissions }) => submissions === topic);
      const { sources, modelCalls, toolCalls } = provenance;
      if (destination) write(destination.name, body, { key: key ?? undefined, sources, modelCalls, toolCalls });
    },
  };
  return serveAgent(connection, agent, signal, (intent, { trigger }) => ({
    ...intent,
    stamp: { ...intent.stamp, submitter: trigger.writer },
  }));
}
