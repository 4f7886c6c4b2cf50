// Shares one replica among writers. A check that would exceed a share goes back to the queue, where it costs nothing.
import { LRUCache } from "lru-cache";
import { Deferred, OverCap } from "./interruptions.ts";

const mebibyte = 1024 * 1024;
/** A check that holds less than this is never refused memory. */
const smallBytesMax = 2 * mebibyte;
/** What all checks may hold together, apart from the one large check. */
const sharedBytesMax = 16 * mebibyte;
const slowChecksPerWriterMax = 2;
/** How long the place of the large check is kept for a writer that was refused it. */
const turnMs = 6000;

/** One attempt at one entry, and what it has used so far. */
export class Check {
  /** The entry's hash. */
  readonly id: string;
  readonly writer: string;
  readonly signal: AbortSignal;
  /** What it keeps in memory, with the size of each. Checks of one source hold the same objects. */
  readonly held = new Map<object, number>();
  /** The hosts that it is reading from. */
  hosts: readonly string[] = [];
  workerMs = 0;
  /** One of its tasks has run long, so the rest go to the slow worker. */
  isSlow = false;
  slowTasks = 0;
  private readonly controller = new AbortController();

  constructor(id: string, writer: string) {
    this.id = id;
    this.writer = writer;
    this.signal = this.controller.signal;
  }

  get bytes(): number {
    return sum(this.held.values());
  }

  get isSmall(): boolean {
    return this.bytes <= smallBytesMax;
  }

  /** Ends all its reads and tasks. The first reason is kept. */
  stop(reason: unknown): void {
    this.controller.abort(reason);
  }
}

export class Shares {
  private readonly checksPerHostMax: number;
  private readonly memoryMax: number;
  private readonly checks = new Set<Check>();
  /** The one check that may hold more than the shared memory. */
  private large: Check | undefined;
  private nextLarge: { writer: string; untilMs: number } | undefined;
  /** What deferred entries turned out to need, so that they are not fetched and parsed only to be deferred again. */
  private readonly needs = new LRUCache<string, { isLarge: boolean; isSlow: boolean }>({ max: 10_000 });

  constructor({ concurrency, entryMemoryMax }: { concurrency: number; entryMemoryMax: number }) {
    this.checksPerHostMax = Math.max(8, concurrency);
    this.memoryMax = entryMemoryMax;
  }

  /** Throws `Deferred`. Every check that is opened must be closed. */
  open(id: string, writer: string): Check {
    const perWriterMax = 4 * this.checksPerHostMax;
    const own = this.of(writer).length;
    if (own >= perWriterMax || (own > 0 && this.checks.size >= 4 * perWriterMax)) {
      throw new Deferred("share", "Its writer has too many checks under way.");
    }
    const check = new Check(id, writer);
    const need = this.needs.get(id);
    check.isSlow = need?.isSlow ?? false;
    if (check.isSlow) this.requireSlowShare(check);
    if (need?.isLarge) this.makeLarge(check);
    this.checks.add(check);
    return check;
  }

  close(check: Check): void {
    this.checks.delete(check);
    if (this.large === check) this.large = undefined;
  }

  /** Throws `Deferred` if the writer's other checks are all waiting for one of these hosts. */
  startReading(check: Check, hosts: readonly string[]): void {
    const others = this.of(check.writer);
    const busy = hosts.find(
      (host) => others.filter((other) => other.hosts.includes(host)).length >= this.checksPerHostMax,
    );
    if (busy !== undefined) throw new Deferred("share", `Its writer has too many checks waiting for ${busy}.`);
    check.hosts = hosts;
  }

  /** Counts `item` as held until the check closes. Throws `OverCap` or `Deferred`. */
  hold(check: Check, item: object, bytes: number): void {
    // A read that other checks share can outlive this one, which must then not take the large check's place.
    check.signal.throwIfAborted();
    check.held.set(item, bytes);
    // The worker needs room for a copy of it all, and for its own work.
    if (check.bytes > this.memoryMax / 2) throw OverCap.memory(this.memoryMax);
    if (check.isSmall || this.large === check) return;
    const shared = new Map([...this.checks].flatMap((other) => (other === this.large ? [] : [...other.held])));
    for (const held of this.large?.held.keys() ?? []) shared.delete(held);
    if (sum(shared.values()) > sharedBytesMax) this.makeLarge(check);
  }

  hasSlowTasks(writer: string): boolean {
    return this.of(writer).some(({ slowTasks }) => slowTasks > 0);
  }

  /** Throws `Deferred` if the writer's other checks fill its share of the slow worker's queue. */
  requireSlowShare(check: Check): void {
    const others = this.of(check.writer).filter((other) => other !== check && other.slowTasks > 0);
    if (check.slowTasks > 0 || others.length < slowChecksPerWriterMax) return;
    this.needs.set(check.id, { isLarge: this.large === check, isSlow: true });
    throw new Deferred("share", "Its writer has other slow checks under way.");
  }

  private makeLarge(check: Check): void {
    const { writer } = check;
    if (this.nextLarge && this.nextLarge.untilMs < Date.now()) this.nextLarge = undefined;
    const mayBeNext = (this.nextLarge?.writer ?? writer) === writer;
    if (!this.large && mayBeNext) {
      this.large = check;
      this.nextLarge = undefined;
      return;
    }
    if (mayBeNext && this.large?.writer !== writer) this.nextLarge = { writer, untilMs: Date.now() + turnMs };
    this.needs.set(check.id, { isLarge: true, isSlow: check.isSlow });
    throw new Deferred("share", "Another large entry is being checked.");
  }

  private of(writer: string): Check[] {
    return [...this.checks].filter((check) => check.writer === writer);
  }
}

function sum(values: Iterable<number>): number {
  return [...values].reduce((total, value) => total + value, 0);
}
