import { VerdictLog } from "@swarmboard/board";
import type { RulingEngine } from "../ruling-engine.ts";
import { ErasureIndex } from "./erasure-index.ts";

/** A writer sends its entry within seconds of its key. One that is frozen for longer than this stores a damaged entry. */
const unusedMsMax = 3_600_000;
const lookEveryMs = 60_000;

/** Destroys keys whose entry never landed, as after a crash or a lost race, or landed as junk that nobody could erase. */
export class KeyCollector {
  private readonly engine: Pick<RulingEngine, "connection" | "projection" | "term">;
  /** The first look waits too, so that a writer who slept with the machine has time to finish. */
  private nextLookMs = performance.now() + lookEveryMs;

  constructor(engine: KeyCollector["engine"]) {
    this.engine = engine;
  }

  async look(): Promise<void> {
    if (performance.now() < this.nextLookMs) return;
    await this.collect(Date.now() - unusedMsMax);
    this.nextLookMs = performance.now() + lookEveryMs;
  }

  /** Looks once at each key that was stored before that time. */
  async collect(beforeMs: number): Promise<void> {
    const { connection, projection, term } = this.engine;
    const { keys } = connection;
    const index = projection.module(ErasureIndex);
    const { keysThrough = 0 } = term.progress;
    const from = keysThrough <= (await keys.log.position()) ? keysThrough + 1 : 1;
    for await (const batch of keys.list(from)) {
      const young = batch.findIndex(({ storedAt }) => Date.parse(storedAt) > beforeMs);
      const old = batch.slice(0, young < 0 ? undefined : young);
      const last = old.at(-1);
      if (!last) return;
      const unused = await projection.exclusively(async () => {
        const ends = await Promise.all([connection.log.position(), new VerdictLog(connection.session).log.position()]);
        await projection.catchUp();
        // On a cluster, the node that answered may be behind.
        const isCurrent = projection.position >= ends[0] && projection.verdictPosition >= ends[1];
        return isCurrent ? old.filter(({ name }) => !name || !index.isUsed(name.id)) : undefined;
      });
      if (!unused) return;
      await term.confirm();
      for (const key of unused) await keys.destroy({ seq: key.seq });
      await term.record({ keysThrough: last.seq });
      if (young >= 0) return;
    }
  }
}
