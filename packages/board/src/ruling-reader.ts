import {
  BoardError,
  type BoardRecord,
  decodeRecord,
  Rulings,
  type StoredMessage,
  type Subjects,
} from "@swarmboard/core";
import type { Log, Range } from "./log.ts";
import { coalesce } from "./waiting.ts";

/** How many rulings one read folds on the way to having them all. */
const rulingsPerReadMax = 1024;

/**
 * Folds a board's charters and standing rulings. Opening a connection reads only the charters. Until all the rulings
 * are folded, each read folds some more, and takes standing from those that came after its oldest entry.
 */
export class RulingReader {
  /** It has every ruling after `sync`, and every charter after either that or `syncCharters`. */
  readonly all = new Rulings();
  readonly onErased = new Set<(seqs: number[]) => void>();
  /** Brings `all` up to everything that was acknowledged before the call. */
  readonly sync = coalesce(async () => void (await this.foldOn(Infinity)));
  /** Learning where the log ends lets one search serve a reader that is far behind for a long time. */
  private readonly syncToEnd = coalesce(async () => {
    if (this.log.certainEnd > 0) await this.log.position();
    await this.sync();
  });
  private readonly log: Log;
  private readonly subjects: Subjects;
  private readonly boardId: string;
  private readonly onCharters: () => void;
  private hasCaughtUp = false;
  /** No ruling through this position is missing. Searching again from the last ruling costs more as the board grows. */
  private searchedThrough = 0;

  constructor(source: { log: Log; subjects: Subjects; boardId: string }, onCharters: () => void) {
    this.log = source.log;
    this.subjects = source.subjects;
    this.boardId = source.boardId;
    this.onCharters = onCharters;
  }

  /** Brings `all` at least as far as a stored position. It asks nothing if it has been there already. */
  async syncThrough(seq: number): Promise<void> {
    if (seq > this.searchedThrough) await this.syncToEnd();
  }

  async syncCharters(): Promise<void> {
    for await (const batch of this.log.scan(this.subjects.charter, { from: this.all.lastCharter + 1 })) {
      for (const message of batch) this.all.addCharter(this.read(message));
    }
    this.onCharters();
  }

  /** The rulings as of now: `all`, or while that is far behind only the last, for `reachingBack` to extend. */
  async current(sync = this.sync): Promise<Rulings> {
    if (this.hasCaughtUp) await sync();
    else if (!(await this.foldOn(rulingsPerReadMax))) return this.latest();
    return this.all;
  }

  /** The same moment as `rulings`, with all that the standing of entries from `seq` on depends on. */
  async reachingBack(rulings: Rulings, seq: number): Promise<Rulings> {
    if (seq >= rulings.start) return rulings;
    const longer = await this.fold(this.all.startingAt(seq), { from: seq, to: rulings.position });
    longer.advance({ through: rulings.through, ruling: rulings.lastRuling });
    return longer;
  }

  asOf(position: number): Promise<Rulings> {
    return this.fold(new Rulings(), { to: position });
  }

  private async latest(): Promise<Rulings> {
    const last = await this.log.last(this.subjects.standing);
    await this.syncCharters();
    const latest = this.all.startingAt(last?.seq ?? 1);
    if (last) latest.apply(this.read(last));
    return latest;
  }

  /** False if it stopped at `countMax`, before the end. */
  private async foldOn(countMax: number): Promise<boolean> {
    const end = this.log.certainEnd;
    const from = Math.max(this.searchedThrough, this.all.position) + 1;
    let count = 0;
    for await (const batch of this.log.scan(this.subjects.standingAndCharter, { from, batchMax: countMax / 2 })) {
      for (const message of batch) this.apply(this.read(message));
      count += batch.length;
      if (count >= countMax) return false;
    }
    this.searchedThrough = Math.max(this.searchedThrough, end);
    this.hasCaughtUp = true;
    this.onCharters();
    return true;
  }

  private apply(record: BoardRecord): void {
    const isNew = record.seq > this.all.position;
    this.all.apply(record);
    if (!isNew || record.type !== "standing" || !record.ruling.erase) return;
    for (const listener of this.onErased) listener(record.ruling.targets.map(({ seq }) => seq));
  }

  private async fold(rulings: Rulings, range: Range): Promise<Rulings> {
    for await (const batch of this.log.scan(this.subjects.standingAndCharter, range)) {
      for (const message of batch) rulings.apply(this.read(message));
    }
    return rulings;
  }

  /** Skipping a ruling would show a retracted entry as live. Only review and the admin write these subjects. */
  private read(message: StoredMessage): BoardRecord {
    const record = decodeRecord(message, this.subjects, this.boardId);
    if (record.type !== "junk" || record.junk.code === "wrong_board") return record;
    const damaged = " If it is the latest release, the board is damaged: restore a backup.";
    const advice = `Upgrade Swarmboard.${record.junk.code === "unknown_version" ? "" : damaged}`;
    throw new BoardError(
      "unknown_format",
      `The ruling or charter #${record.seq} cannot be read: ${record.junk.reason}. ${advice}`,
    );
  }
}
