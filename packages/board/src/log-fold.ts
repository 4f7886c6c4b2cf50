import {
  type BoardRecord,
  decodeRecord,
  Fold,
  type Lineage,
  type Link,
  type Lookup,
  type Rulings,
  type Standings,
  type Steps,
  type StoredMessage,
  type Subjects,
} from "@swarmboard/core";
import type { Log } from "./log.ts";

interface BoardNames {
  subjects: Subjects;
  boardId: string;
}

/** Runs the pure `Fold` over a log: it decodes the messages, and fetches what the fold looks up. */
export class LogFold {
  readonly lineage: Lineage;
  private readonly fold: Fold;
  private readonly board: BoardNames;
  private readonly log: Log;
  /** Every charter up to a position. Only a decision entry needs them. */
  private charters: { through: number; records: BoardRecord[] } = { through: 0, records: [] };

  constructor(board: BoardNames, log: Log, startsAtBeginning: boolean) {
    this.fold = new Fold(startsAtBeginning);
    this.lineage = this.fold.lineage;
    this.board = board;
    this.log = log;
  }

  take(message: StoredMessage): Promise<BoardRecord> {
    return this.run(this.fold.take(this.decode(message)));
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
      : this.log.nextKnown(this.board.subjects.entry(lookup), lookup.from));
    return message && this.decode(message);
  }

  private async charterBefore(seq: number): Promise<BoardRecord | undefined> {
    let known = this.charters;
    if (known.through < seq) {
      known = { through: Math.max(seq, this.log.certainEnd), records: [] };
      for await (const batch of this.log.scan(this.board.subjects.charter)) {
        known.records.push(...batch.map((message) => this.decode(message)));
      }
      this.charters = known;
    }
    return known.records.findLast((record) => record.type === "charter" && record.seq < seq);
  }

  private decode(message: StoredMessage): BoardRecord {
    return decodeRecord(message, this.board.subjects, this.board.boardId);
  }
}
