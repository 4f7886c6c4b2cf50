// The one fold of stored records into entries that count and their standing. Readers, review and the audit all use
// it. It does no I/O: a step that needs another record yields a look-up, and its caller answers.
import { admissionProblem } from "./admission.ts";
import { decisionProblem, decisionsTopic, isPersonsCorrection, type Sealers, sealersOf } from "./decision.ts";
import type { Link, StoredEntry } from "./entry.ts";
import { boardIdOf, type Rejection, reject } from "./envelope.ts";
import { dependenciesOf, keyId, Lineage, linkOf } from "./lineage.ts";
import { type BoardRecord, type EntryRecord, junkRecord } from "./record.ts";
import type { Rulings } from "./rulings.ts";
import { Standings } from "./standing.ts";
import { inMemory, type Store, type Stores } from "./store.ts";

/**
 * The record at `seq`; the first at or after `from` that is stored under a key, which is known to exist; or the last
 * charter before a position. A fold that has been given a charter asks for none, so it must be given all later ones.
 */
export type Lookup =
  { seq: number } | { topic: string; task: string | null; key: string; from: number } | { charterBefore: number };

/** A computation that yields look-ups and is resumed with their answers, in the same order. */
export type Steps<Result> = Generator<Lookup[], Result, (BoardRecord | undefined)[]>;

/** How many ancestors are looked up at once. */
const ancestorsPerStepMax = 64;

/** It may start anywhere on the board, and reaches the same result as a fold from the beginning. */
export class Fold {
  readonly lineage: Lineage;
  private readonly startsAtBeginning: boolean;
  private readonly lastStoredByKey: Store<string, number>;
  /** Under "now": the sealers of the last charter that the fold was given. */
  private readonly sealers: Store<string, Sealers>;
  /** The one sealed decision under each key. */
  private readonly decisions: Store<string, number>;
  /** Entries without a key that supersede one from before the fold's start, each with the entry that it names. */
  private readonly untraced = new Map<number, Link>();
  /** For those already traced back: the latest that descends from each first version. */
  private readonly latestByFirstVersion = new Map<number, number>();

  /** From its first record of a key on, the fold must be given every record of that key. */
  constructor(startsAtBeginning: boolean, stores: Stores = inMemory) {
    this.startsAtBeginning = startsAtBeginning;
    this.lineage = new Lineage(stores);
    this.lastStoredByKey = stores.byName("last_stored");
    this.sealers = stores.byName("sealers");
    this.decisions = stores.byName("sealed_decisions");
  }

  /** Takes the next record in board order. Returns it, or junk in place of an entry that does not count. */
  *take(record: BoardRecord): Steps<BoardRecord> {
    let result = record;
    if (record.type === "charter") this.sealers.set("now", sealersOf(record.charter));
    if (record.type === "entry") {
      const { entry } = record;
      const followsPrevious = entry.key === null || (yield* this.followsPrevious(entry, entry.key));
      const superseded = entry.supersedes && (yield* this.find(entry.supersedes.seq));
      const problem =
        admissionProblem(entry, { followsPrevious, superseded }) ??
        (entry.topic === decisionsTopic ? yield* this.takeDecision(record) : undefined);
      if (problem) result = junkRecord(record, problem, record.address);
      else this.lineage.add(linkOf(entry), superseded && (yield* this.earlierVersion(entry, superseded)));
    }
    // Last, so that a record whose look-ups failed can be given again.
    const address = record.type === "entry" || record.type === "junk" ? record.address : undefined;
    if (address && address.key !== null) this.lastStoredByKey.set(keyId(address), record.seq);
    return result;
  }

  /** Standing for these entries, which the fold has taken. */
  *standings(links: readonly Link[], rulings: Rulings): Steps<Standings> {
    if (rulings.roots.size > 0) yield* this.addAncestors(links, rulings.through);
    return new Standings(this.lineage, rulings);
  }

  /**
   * Adds to the lineage the ancestors that review has not reached, which are those after `through`. Returns the
   * oldest entry that the standing of `links` depends on.
   */
  *addAncestors(links: readonly Link[], through: number): Steps<number> {
    const versions = this.withLaterVersions(links);
    const visited = new Set<number>();
    let oldest = versions.reduce((least, { seq }) => Math.min(least, seq), Infinity);
    let parents = versions.filter(({ seq }) => seq > through).flatMap((link) => [...dependenciesOf(link), ...link.saw]);
    while (parents.length > 0) {
      oldest = parents.reduce((least, seq) => Math.min(least, seq), oldest);
      const wanted = [...new Set(parents)].filter((seq) => seq > through && !visited.has(seq));
      parents = [];
      for (let at = 0; at < wanted.length; at += ancestorsPerStepMax) {
        const found = yield* together(wanted.slice(at, at + ancestorsPerStepMax).map((seq) => this.findAdmitted(seq)));
        for (const link of found) if (link) this.lineage.addContext(link);
        parents.push(...found.flatMap((link) => (link ? dependenciesOf(link) : [])));
      }
      for (const seq of wanted) visited.add(seq);
    }
    return oldest;
  }

  /** Whether an entry is superseded depends on the standing of its later versions. */
  private withLaterVersions(links: readonly Link[]): Link[] {
    const all = new Map(links.map((link) => [link.seq, link]));
    for (const { seq } of all.values()) {
      const next = this.lineage.successor(seq);
      if (next) all.set(next.seq, next);
    }
    return [...all.values()];
  }

  /** A well-formed entry, whether or not it is admitted. */
  private *find(seq: number): Steps<Link | undefined> {
    const known = this.lineage.get(seq);
    if (known) return known;
    const [record] = yield [{ seq }];
    return record?.type === "entry" ? linkOf(record.entry) : undefined;
  }

  private *findAdmitted(seq: number): Steps<Link | undefined> {
    const known = this.lineage.get(seq);
    if (known) return known;
    const [stored] = yield [{ seq }];
    const record = stored && (yield* new Fold(false).take(stored));
    return record?.type === "entry" ? linkOf(record.entry) : undefined;
  }

  /**
   * Two entries that supersede different entries from before the fold's start may still be versions of one another.
   * Finding out means walking back to their first versions, so it is put off until there are two.
   */
  private *earlierVersion({ seq, key }: Link, superseded: Link): Steps<number | undefined> {
    if (key !== null || this.startsAtBeginning || this.lineage.get(superseded.seq)) return undefined;
    this.untraced.set(seq, superseded);
    if (this.untraced.size + this.latestByFirstVersion.size === 1) return undefined;
    let earlier: number | undefined;
    for (const [untraced, named] of this.untraced) {
      const first = yield* this.firstVersion(named);
      earlier = this.latestByFirstVersion.get(first.seq);
      this.latestByFirstVersion.set(first.seq, untraced);
      this.untraced.delete(untraced);
    }
    return earlier;
  }

  /** An entry that does not count supersedes nothing, so the walk ends there. */
  private *firstVersion(link: Link): Steps<Link> {
    for (let first = link; ; ) {
      const earlier = first.supersedes && (yield* this.findAdmitted(first.seq))?.supersedes;
      const before = earlier && (yield* this.find(earlier.seq));
      if (!before) return first;
      first = before;
    }
  }

  /** Where decisions are sealed, only a task's first sealed one counts. A copy would trigger agents again, or undo a ruling. */
  private *takeDecision({ entry, envelope }: EntryRecord): Steps<Rejection | undefined> {
    // Without the key, as in the audit of an export, the seals cannot be checked.
    if (isPersonsCorrection(entry) || entry.unreadable === "encrypted") return undefined;
    let sealers = this.sealers.get("now");
    if (!sealers) {
      const [record] = yield [{ charterBefore: entry.seq }];
      sealers = sealersOf(record?.type === "charter" ? record.charter : undefined);
    }
    if (sealers.length === 0) return undefined;
    // Review erases only entries that count, so the seals of an erased one were checked.
    const problem = entry.unreadable !== "erased" && decisionProblem(boardIdOf(envelope), entry, sealers);
    if (problem) return reject("false_decision", problem);
    const first = this.decisions.get(keyId(entry)) ?? (yield* this.earlierDecision(entry));
    this.decisions.set(keyId(entry), first ?? entry.seq);
    return first === undefined ? undefined : reject("false_decision", `it repeats the decision #${first}`);
  }

  private *earlierDecision(entry: StoredEntry): Steps<number | undefined> {
    const { seq, topic, task, key, previous } = entry;
    if (this.startsAtBeginning || key === null || previous === 0) return undefined;
    const whole = new Fold(true);
    for (let from = 1; !whole.decisions.has(keyId(entry)); ) {
      const [earlier] = yield [{ topic, task, key, from }];
      if (!earlier || earlier.seq >= seq) break;
      yield* whole.take(earlier);
      from = earlier.seq + 1;
    }
    return whole.decisions.get(keyId(entry));
  }

  private *followsPrevious(entry: StoredEntry, key: string): Steps<boolean> {
    const { seq, topic, task, previous = 0 } = entry;
    const last = this.lastStoredByKey.get(keyId(entry));
    if (last !== undefined || this.startsAtBeginning) return previous === (last ?? 0);
    if (previous >= seq) return false;
    const starts = previous === 0 ? [1] : [previous + 1, previous];
    const [after, before] = yield starts.map((from) => ({ topic, task, key, from }));
    return after?.seq === seq && (before?.seq ?? 0) === previous;
  }
}

/** Runs steps to their end, for a caller that has the answers at hand. */
export function runSteps<Result>(steps: Steps<Result>, find: (lookup: Lookup) => BoardRecord | undefined): Result {
  let step = steps.next([]);
  while (!step.done) step = steps.next(step.value.map(find));
  return step.value;
}

/** Runs several side by side, so that their look-ups share round trips. */
function* together<Result>(all: Steps<Result>[]): Steps<Result[]> {
  let running = all.map((steps) => ({ steps, step: steps.next([]) }));
  while (running.some(({ step }) => !step.done)) {
    const answers = yield running.flatMap(({ step }) => (step.done ? [] : step.value));
    running = running.map(({ steps, step }) => ({
      steps,
      step: step.done ? step : steps.next(answers.splice(0, step.value.length)),
    }));
  }
  return running.map(({ step }) => step.value as Result);
}
