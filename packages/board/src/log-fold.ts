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
    const message = await ("seq" in lookup
      ? this.log.get(lookup.seq)
      : this.log.nextKnown(this.board.subjects.entry(lookup), lookup.from));
    return message && this.decode(message);
  }

  private decode(message: StoredMessage): BoardRecord {
    return decodeRecord(message, this.board.subjects, this.board.boardId);
  }
}
