import type { Link } from "./entry.ts";
import { inMemory, type Store, type Stores } from "./store.ts";
import type { Address } from "./subjects.ts";

const none: readonly number[] = [];

/** Entries and the links between them: a whole board, or the part of one that a read needs. */
export class Lineage {
  private readonly links: Store<number, Link>;
  /** Versions form a line: a second replacement of one entry follows the first. */
  private readonly next: Store<number, number>;
  private readonly repairs: Store<number, number>;
  private readonly lastOfKey: Store<string, number>;

  constructor(stores: Stores = inMemory) {
    this.links = stores.bySeq("links");
    this.next = stores.bySeq("next_version");
    this.repairs = stores.bySeq("repairs");
    this.lastOfKey = stores.byName("last_version");
  }

  get(seq: number): Link | undefined {
    return this.links.get(seq);
  }

  /** Adds the next admitted entry, in board order. `relative` is an earlier version, if the one it names is not here. */
  add(link: Link, relative?: number): void {
    this.links.set(link.seq, link);
    const { supersedes } = link;
    if (supersedes?.reason === "repair" && !this.repairs.has(supersedes.seq))
      this.repairs.set(supersedes.seq, link.seq);
    let before = relative ?? supersedes?.seq;
    if (link.key !== null) {
      const id = keyId(link);
      before = this.lastOfKey.get(id) ?? before;
      this.lastOfKey.set(id, link.seq);
    }
    if (before === undefined) return;
    while (this.next.has(before)) before = this.next.get(before) as number;
    // A tampered export can repeat a number or go back. The line only runs forward, so it has no loop.
    if (before < link.seq) this.next.set(before, link.seq);
  }

  /** Adds an entry from outside the read, known only for what it relies on. */
  addContext(link: Link): void {
    if (!this.links.get(link.seq)) this.links.set(link.seq, link);
  }

  /** The version after this one, whatever its standing. */
  successor(seq: number): Link | undefined {
    const next = this.next.get(seq);
    return next === undefined ? undefined : this.links.get(next);
  }

  /** The rerun's output that replaced this one. */
  repairOf(seq: number): number | undefined {
    return this.repairs.get(seq);
  }

  /** The first form of an entry, before any correction or repair. An update starts anew. */
  origin(link: Link): Link {
    let first = link;
    while (isCorrectionOrRepair(first)) {
      const earlier = this.links.get(first.supersedes.seq);
      if (!earlier) break;
      first = earlier;
    }
    return first;
  }

  /** An origin and then its corrections and repairs, oldest first. */
  forms(origin: Link): Link[] {
    const forms = [origin];
    const seqs = new Set([origin.seq]);
    for (let link = this.successor(origin.seq); link; link = this.successor(link.seq)) {
      if (!isCorrectionOrRepair(link) || !seqs.has(link.supersedes.seq)) continue;
      forms.push(link);
      seqs.add(link.seq);
    }
    return forms;
  }
}

/** Whether it replaces an entry because that one was wrong. */
export function isCorrectionOrRepair(link: Link): link is Link & { supersedes: { seq: number } } {
  return link.supersedes !== undefined && link.supersedes.reason !== "update";
}

/** The entries through which a flag or retraction can reach it. A correction owes nothing to the entry that it corrects. */
export function dependenciesOf(link: Link): readonly number[] {
  return isCorrectionOrRepair(link) ? link.reliesOn.filter((seq) => seq !== link.supersedes.seq) : link.reliesOn;
}

export function keyId({ topic, task, key }: Pick<Address, "topic" | "task" | "key">): string {
  return JSON.stringify([topic, task, key]);
}

/** Only the links of an entry, so that its body can be freed. */
export function linkOf({ seq, kind, topic, writer, task, key, reliesOn, saw, supersedes, run }: Link): Link {
  const shared = (seqs: readonly number[]): readonly number[] => (seqs.length === 0 ? none : seqs);
  return { seq, kind, topic, writer, task, key, reliesOn: shared(reliesOn), saw: shared(saw), supersedes, run };
}
