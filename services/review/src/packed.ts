// Review holds a whole board's lineage. As objects that is about 500 bytes an entry; packed, under 100.
import type { EntryKind, Link, LinkStore, Reason } from "@swarmboard/core";

const pageWords = 1 << 16;
const wordMax = 2 ** 32 - 1;

/** An unbounded array of unsigned 32-bit numbers, zero until set, that grows a page at a time. */
class Words {
  length = 0;
  private readonly pages: Uint32Array[] = [];

  at(index: number): number {
    return this.pages[Math.floor(index / pageWords)]?.[index % pageWords] ?? 0;
  }

  /** No board that fits in memory has a position beyond a word, so a larger number is a writer's invention. */
  set(index: number, value: number): void {
    const number = Math.floor(index / pageWords);
    const page = this.pages[number] ?? new Uint32Array(pageWords);
    this.pages[number] = page;
    page[index % pageWords] = Math.min(value, wordMax);
  }

  push(value: number): void {
    this.set(this.length++, value);
  }
}

const kinds: readonly EntryKind[] = ["entry", "tombstone", "receipt"];
const reasons: readonly (Reason | undefined)[] = [undefined, "update", "correction", "repair"];

export class PackedLinks implements LinkStore {
  /** By position: one more than where its words start. */
  private readonly starts = new Words();
  private readonly words = new Words();
  private readonly names: (string | null)[] = [null];
  private readonly nameIds = new Map<string | null, number>([[null, 0]]);

  set(seq: number, { kind, topic, writer, task, key, reliesOn, saw, supersedes, run }: Link): void {
    const { words } = this;
    this.starts.set(seq, words.length + 1);
    words.push(kinds.indexOf(kind) | (reasons.indexOf(supersedes?.reason) << 2) | (run ? 16 : 0));
    for (const name of [topic, writer, task, key]) words.push(this.idOf(name));
    for (const parents of [reliesOn, saw]) {
      words.push(parents.length);
      for (const parent of parents) words.push(parent);
    }
    if (supersedes) words.push(supersedes.seq);
    if (run) for (const value of [run.trigger, run.origin, run.cause, run.entries]) words.push(value);
  }

  get(seq: number): Link | undefined {
    let at = this.starts.at(seq) - 1;
    if (at < 0) return undefined;
    const next = (): number => this.words.at(at++);
    const name = (): string | null => this.names[next()] ?? null;
    const list = (): number[] => {
      const items: number[] = [];
      for (let left = next(); left > 0; left--) items.push(next());
      return items;
    };
    const marks = next();
    const reason = reasons[(marks >> 2) & 3];
    return {
      seq,
      kind: kinds[marks & 3] ?? "entry",
      topic: name() ?? "",
      writer: name() ?? "",
      task: name(),
      key: name(),
      reliesOn: list(),
      saw: list(),
      supersedes: reason && { seq: next(), reason },
      run: marks & 16 ? { trigger: next(), origin: next(), cause: next(), entries: next() } : undefined,
    };
  }

  private idOf(name: string | null): number {
    let id = this.nameIds.get(name);
    if (id === undefined) {
      // A copy, because a decoded name can be a slice that keeps its whole message's text alive.
      const own = name && Buffer.from(name).toString();
      id = this.names.push(own) - 1;
      this.nameIds.set(own, id);
    }
    return id;
  }
}

/** A list of numbers for each position. */
export class PackedLists {
  /** By position: where its latest item ends. Each item is a value, then where the one before it ends. */
  private readonly ends = new Words();
  private readonly items = new Words();

  add(seq: number, value: number): void {
    this.items.push(value);
    this.items.push(this.ends.at(seq));
    this.ends.set(seq, this.items.length);
  }

  /** In the order added. */
  get(seq: number): number[] {
    const values: number[] = [];
    for (let end = this.ends.at(seq); end > 0; end = this.items.at(end - 1)) values.push(this.items.at(end - 2));
    return values.reverse();
  }
}
