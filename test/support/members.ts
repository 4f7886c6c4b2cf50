import { BoardWriter, connectionOf } from "@swarmboard/board";
import { runMember } from "@swarmboard/consensus-runtime";
import { decodeRecord } from "@swarmboard/core";
import { onTestFinished } from "vitest";

export const four = { answer: () => ({ final: "4", text: "It is 4." }) };

export async function recordsOf({ operator: { log, session } }) {
  const records = [];
  for await (const batch of log.scan([session.subjects.charter, session.subjects.entry({})])) {
    records.push(...batch.map((message) => decodeRecord(message, session.subjects, session.boardId)));
  }
  return [session.boardId, records];
}

/** Runs a member in this process, and returns the way to stop it. */
export function member(swarm, name, thinker) {
  const stopping = new AbortController();
  const running = runMember(thinker, { ...swarm.local.access(name), signal: stopping.signal });
  const stop = () => {
    stopping.abort();
    return running;
  };
  onTestFinished(stop);
  return stop;
}

/** Stores an entry on the decisions topic as a lying member could: under the key, and superseding nothing. */
export async function forgeDecision(board, body, options) {
  const writer = new BoardWriter(connectionOf(board));
  const draft = await writer.prepare({ topic: "consensus/decisions", key: "decision", body, ...options });
  return (await writer.send([{ ...draft, supersedes: undefined }])).seq;
}
