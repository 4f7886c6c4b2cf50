import {
  type BoardRecord,
  decisionsTopic,
  Fold,
  type Lineage,
  type Link,
  type Lookup,
  type Rulings,
  type Standings,
  type Steps,
  type StoredEntry,
} from "@swarmboard/core";
import type { Decodable, Decoder } from "./decoder.ts";
import type { Log } from "./log.ts";

/** Runs the pure `Fold` over a log: it decodes the messages, and fetches what the fold looks up. */
export class LogFold {
  readonly lineage: Lineage;
  private readonly fold: Fold;
  private readonly decoder: Decoder;
  private readonly log: Log;
  /** Every charter up to a position. Only a decision entry needs them. */
  private charters: { through: number; records: BoardRecord[] } = { through: 0, records: [] };

  constructor(decoder: Decoder, log: Log, startsAtBeginning: boolean) {
    this.fold = new Fold(startsAtBeginning);
    this.lineage = this.fold.lineage;
    this.decoder = decoder;
    this.log = log;
  }

  /** Takes the next messages in board order. Only entries that `isWanted`, and decisions, are decrypted. */
  async take(messages: readonly Decodable[], isWanted?: (entry: StoredEntry) => boolean): Promise<BoardRecord[]> {
    const records = await this.decoder.decode(messages, isWanted && ((entry) => isDecision(entry) || isWanted(entry)));
    for (const [at, record] of records.entries()) records[at] = await this.run(this.fold.take(record));
    return records;
  }

  standings(links: readonly Link[], rulings: Rulings): Promise<Standings> {
    return this.run(this.fold.standings(links, rulings));
  }

  addAncestors(links: readonly Link[], through: number): Promise<number> {
    return this.run(this.fold.addAncestors(links, through));
  }

  private async run<Result>(steps: Steps<Result>): Promise<Result> {
    let step = steps.next([]);
    while (!step.done) step = steps.next(await Promise.all(step.value.map((lookup) => this.fetch(lookup))));
    return step.value;
  }

  private async fetch(lookup: Lookup): Promise<BoardRecord | undefined> {
    if ("charterBefore" in lookup) return this.charterBefore(lookup.charterBefore);
    const message = await ("seq" in lookup
      ? this.log.get(lookup.seq)
      : this.log.nextKnown(this.decoder.subjects.entry(lookup), lookup.from));
    return message && (await this.decoder.decode([message], isDecision))[0];
  }

  private async charterBefore(seq: number): Promise<BoardRecord | undefined> {
    let known = this.charters;
    if (known.through < seq) {
      known = { through: Math.max(seq, this.log.certainEnd), records: [] };
      for await (const batch of this.log.scan(this.decoder.subjects.charter)) {
        known.records.push(...(await this.decoder.decode(batch)));
      }
      this.charters = known;
    }
    return known.records.findLast((record) => record.type === "charter" && record.seq < seq);
  }
}

/** The only entries whose content the fold reads. */
function isDecision({ topic }: StoredEntry): boolean {
  return topic === decisionsTopic;
}
