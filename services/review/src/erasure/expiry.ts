import { findTopic } from "@swarmboard/core";
import type { RulingEngine } from "../ruling-engine.ts";

/** Each look that finds something costs a note and a ruling, so entries are erased in batches. */
const lookEveryMsMax = 60_000;
const entriesPerLookMax = 2000;

/** Erases the entries of topics with `eraseAfter`, by the time at which the broker stored them. */
export class Expiry {
  private readonly engine: RulingEngine;
  private readonly erase: (seqs: number[], reason: string) => Promise<void>;
  private readonly nextLookMs = new Map<string, number>();

  constructor(engine: RulingEngine, erase: Expiry["erase"]) {
    this.engine = engine;
    this.erase = erase;
  }

  async look(): Promise<void> {
    const { swarm, projection } = this.engine;
    for (const [name, { eraseAfter: ageMs }] of Object.entries(swarm.topics)) {
      if (ageMs === undefined) continue;
      const inbox = findTopic(projection.state.rulings.charter, name)?.submissions;
      for (const topic of inbox ? [name, inbox] : [name]) {
        if (Date.now() < (this.nextLookMs.get(topic) ?? 0)) continue;
        const isAll = await this.eraseOlder(topic, Date.now() - ageMs);
        if (isAll) this.nextLookMs.set(topic, Date.now() + Math.min(lookEveryMsMax, ageMs / 10));
      }
    }
  }

  /** False if there may be more. */
  private async eraseOlder(topic: string, beforeMs: number): Promise<boolean> {
    const { connection, projection, term } = this.engine;
    const cursors = new Map(term.progress.expiredThrough);
    // A cursor that is ahead of the board is from before the board lost its tail.
    const through = cursors.get(topic) ?? 0;
    const from = Math.max(through <= projection.position ? through : 0, projection.state.rulings.erasableFrom) + 1;
    const range = { from, to: projection.position, batchMax: 256 };
    const due: number[] = [];
    for await (const batch of connection.log.scan(connection.session.subjects.entry({ topic }), range)) {
      const young = batch.findIndex(({ storedAt }) => Date.parse(storedAt) > beforeMs);
      due.push(...batch.slice(0, young < 0 ? undefined : young).map(({ seq }) => seq));
      if (young >= 0 || due.length >= entriesPerLookMax) break;
    }
    const last = due.at(-1);
    if (last === undefined) return true;
    await this.erase(due, `It is older than "eraseAfter" of ${JSON.stringify(topic)}.`);
    await term.record({ expiredThrough: [...cursors.set(topic, last)] });
    return due.length < entriesPerLookMax;
  }
}
