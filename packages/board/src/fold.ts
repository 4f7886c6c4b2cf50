import {
  admissionProblem,
  type BoardRecord,
  decodeRecord,
  dependenciesOf,
  type EntryRecord,
  junkRecord,
  keyId,
  Lineage,
  type Link,
  linkOf,
  type Rulings,
  Standings,
  type StoredMessage,
  type Subjects,
} from "@swarmboard/core";
import type { Log } from "./log.ts";

type Session = { subjects: Subjects; boardId: string };

/**
 * Folds stored messages, given in order, into a lineage. It may start anywhere: what admission or
 * standing needs from outside the messages it was given, it fetches, so every reader reaches one result.
 */
export class Fold {
  readonly lineage: Lineage;
  private readonly lastStoredByKey = new Map<string, number>();
  /** Entries without a key whose earlier versions lie before the fold's start, with the one that each names. */
  private readonly strays = new Map<number, Link>();
  private readonly straysByFirstVersion = new Map<number, number>();
  private readonly session: Session;
  private readonly log: Log;
  private readonly startsAtBeginning: boolean;

  /** From its first message of a key on, the fold must be given every message of that key. */
  constructor(session: Session, log: Log, startsAtBeginning: boolean, lineage = new Lineage()) {
    this.lineage = lineage;
    this.session = session;
    this.log = log;
    this.startsAtBeginning = startsAtBeginning;
  }

  async take(message: StoredMessage): Promise<BoardRecord> {
    const record = this.decode(message);
    let result = record;
    if (record.type === "entry") {
      const { entry } = record;
      const isPlain = entry.key === null && !entry.supersedes;
      const [followsPrevious, superseded] = isPlain
        ? [true, undefined]
        : await Promise.all([this.followsPrevious(record), entry.supersedes && this.find(entry.supersedes.seq)]);
      const problem = admissionProblem(entry, { followsPrevious, superseded });
      if (problem) result = junkRecord(message, problem, record.address);
      else this.lineage.add(linkOf(entry), superseded && (await this.relativeOf(entry, superseded)));
    }
    // Last, so that a message whose look-ups failed can be given again.
    const address = record.type === "entry" || record.type === "junk" ? record.address : undefined;
    if (address && address.key !== null) this.lastStoredByKey.set(keyId(address), message.seq);
    return result;
  }

  /** Fetches the ancestors that review has not got to yet, then derives standing. */
  async standings(links: readonly Link[], rulings: Rulings): Promise<Standings> {
    const visited = new Set<number>();
    const isOpen = (seq: number): boolean => rulings.roots.size > 0 && seq > rulings.through && !visited.has(seq);
    let frontier = links.filter(({ seq }) => isOpen(seq)).flatMap((link) => [...dependenciesOf(link), ...link.saw]);
    while (frontier.length > 0) {
      const wanted = [...new Set(frontier)].filter(isOpen);
      frontier = [];
      for (let at = 0; at < wanted.length; at += 64) {
        const found = await Promise.all(wanted.slice(at, at + 64).map((seq) => this.findAdmitted(seq)));
        for (const link of found) if (link) this.lineage.addContext(link);
        frontier.push(...found.flatMap((link) => (link ? dependenciesOf(link) : [])));
      }
      for (const seq of wanted) visited.add(seq);
    }
    return new Standings(this.lineage, rulings);
  }

  /** A well-formed entry, whether or not it is admitted. */
  private async find(seq: number): Promise<Link | undefined> {
    const known = this.lineage.get(seq);
    if (known) return known;
    const message = await this.log.get(seq);
    const record = message && this.decode(message);
    return record?.type === "entry" ? linkOf(record.entry) : undefined;
  }

  private async findAdmitted(seq: number): Promise<Link | undefined> {
    const known = this.lineage.get(seq);
    const message = known ? undefined : await this.log.get(seq);
    const record = message && (await new Fold(this.session, this.log, false).take(message));
    return record?.type === "entry" ? linkOf(record.entry) : known;
  }

  /** Two strays may be versions of one entry. Finding out walks back, so it waits until there are two. */
  private async relativeOf({ seq, key }: Link, superseded: Link): Promise<number | undefined> {
    if (key !== null || this.startsAtBeginning || this.lineage.get(superseded.seq)) return undefined;
    this.strays.set(seq, superseded);
    if (this.strays.size + this.straysByFirstVersion.size === 1) return undefined;
    let relative: number | undefined;
    for (const [stray, named] of this.strays) {
      let first = named;
      for (
        let earlier: Link | undefined = named;
        earlier;
        earlier = earlier.supersedes && (await this.find(earlier.supersedes.seq))
      ) {
        first = earlier;
      }
      relative = this.straysByFirstVersion.get(first.seq);
      this.straysByFirstVersion.set(first.seq, stray);
      this.strays.delete(stray);
    }
    return relative;
  }

  private decode(message: StoredMessage): BoardRecord {
    return decodeRecord(message, this.session.subjects, this.session.boardId);
  }

  private async followsPrevious({ entry }: EntryRecord): Promise<boolean> {
    const { seq, topic, task, key, previous } = entry;
    if (key === null || previous === undefined) return true;
    const last = this.lastStoredByKey.get(keyId(entry));
    if (last !== undefined || this.startsAtBeginning) return previous === (last ?? 0);
    const filter = this.session.subjects.entry({ topic, task, key });
    if (previous >= seq) return false;
    // The entry itself matches, so "nothing" can only come from a leader that has been replaced: ask again.
    const next = (from: number): Promise<StoredMessage> => this.log.nextKnown(filter, from);
    const [before, after] = await Promise.all([previous === 0 ? { seq: 0 } : next(previous), next(previous + 1)]);
    return before.seq === previous && after.seq === seq;
  }
}
