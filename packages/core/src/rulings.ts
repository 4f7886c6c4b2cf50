import { type Charter, findTopic, isErasable } from "./charter.ts";
import type { Link } from "./entry.ts";
import type { BoardRecord } from "./record.ts";
import { isOnPair, type Progress, type RulingTarget, type StandingRuling } from "./ruling.ts";
import { inMemory, type Store, type Stores } from "./store.ts";

/** An entry that is flagged or retracted itself, rather than through what it relies on. */
export interface Root {
  action: "flag" | "retract";
  /** The ruling that made it so. */
  ruling: number;
  reach: number[];
  exposed: number[];
  /** It is flagged as out of date, and not as a mistake. */
  outdated?: true;
}

type Positions = Pick<Rulings, "position" | "lastRuling" | "through">;

const none: readonly number[] = [];

/** The fold of a board's charters and standing rulings, applied in order. */
export class Rulings {
  /** The last record applied. */
  position = 0;
  /** The last standing ruling applied. */
  lastRuling = 0;
  /** Entries through this position are listed by every root that reaches them. */
  through = 0;
  /** The first position folded. Standing derived from these rulings holds for entries from here on. */
  start = 1;
  /** The position of the charter that made the board erasable. */
  erasableFrom = Number.POSITIVE_INFINITY;
  readonly roots: Store<number, Root>;
  private readonly charters: { seq: number; charter: Charter }[] = [];
  private readonly storedCharters: Store<number, { seq: number; charter: Charter }>;
  private readonly positions: Store<string, Positions>;
  private readonly released: Store<number, true>;
  private readonly dismissed: Store<number, true>;
  /** The ruling that erased each entry. Under 0, which is no entry, the last such ruling. */
  private readonly erased: Store<number, number>;
  private readonly reachedBy: Store<number, number[]>;
  private readonly exposedBy: Store<number, number[]>;
  private readonly disputedBy: Store<number, number[]>;

  constructor(stores: Stores = inMemory) {
    this.roots = stores.bySeq("roots");
    this.storedCharters = stores.bySeq("charters");
    this.positions = stores.byName("ruling_positions");
    this.released = stores.bySeq("released");
    this.dismissed = stores.bySeq("dismissed");
    this.erased = stores.bySeq("erased");
    this.reachedBy = stores.bySeq("reached_by");
    this.exposedBy = stores.bySeq("exposed_by");
    this.disputedBy = stores.bySeq("disputed_by");
    for (let item = this.storedCharters.get(0); item; item = this.storedCharters.get(this.charters.length))
      this.pushCharter(item);
    Object.assign(this, this.positions.get("last"));
  }

  apply(record: BoardRecord): void {
    if (record.seq <= this.position) return;
    this.position = record.seq;
    this.addCharter(record);
    if (record.type !== "standing") return;
    const { seq, ruling } = record;
    this.lastRuling = seq;
    if (ruling.through > 0) this.through = ruling.through;
    // What `advance` added is not from the board, so it is not stored.
    const through = ruling.through || (this.positions.get("last")?.through ?? 0);
    this.positions.set("last", { position: seq, lastRuling: seq, through });
    if (isOnPair(ruling)) this.ruleOnPair(ruling);
    else for (const target of ruling.targets) this.rule(ruling, target, seq);
  }

  /** Takes a charter ahead of the rulings before it. Ignores any other record, and a charter that it has. */
  addCharter(record: BoardRecord): void {
    if (record.type !== "charter" || record.seq <= this.lastCharter) return;
    const item = { seq: record.seq, charter: record.charter };
    this.storedCharters.set(this.pushCharter(item) - 1, item);
  }

  /** An empty fold with the same charters, for the rulings from `start` on. */
  startingAt(start: number): Rulings {
    const part = new Rulings();
    part.start = start;
    for (const item of this.charters) part.pushCharter(item);
    return part;
  }

  /** Takes review's word that nothing through a later position needed a ruling. */
  advance({ through, ruling }: Pick<Progress, "through" | "ruling">): void {
    if (ruling === this.lastRuling) this.through = Math.max(this.through, through);
  }

  get lastCharter(): number {
    return this.charters.at(-1)?.seq ?? 0;
  }

  get charter(): Charter | undefined {
    return this.charters.at(-1)?.charter;
  }

  /** The charter that was in force when `seq` landed. */
  charterAt(seq: number): Charter | undefined {
    return this.charters.findLast((item) => item.seq < seq)?.charter;
  }

  /** That charter and every later one. */
  chartersSince(seq: number): Charter[] {
    const first = this.charters.findLastIndex((item) => item.seq < seq);
    return this.charters.slice(Math.max(0, first)).map(({ charter }) => charter);
  }

  /** Whether it landed on a held topic, released since or not. A tombstone says nothing, so it is never held. */
  landedHeld(link: Link): boolean {
    return link.kind === "entry" && findTopic(this.charterAt(link.seq), link.topic)?.held === true;
  }

  isHeld(link: Link): boolean {
    return this.landedHeld(link) && !this.released.has(link.seq);
  }

  /** Whether a reviewer has cleared it, so that policy must not flag it again. */
  isDismissed(seq: number): boolean {
    return this.dismissed.has(seq);
  }

  isErased(seq: number): boolean {
    return this.erased.has(seq);
  }

  /** The first ruling that erased it. */
  erasedBy(seq: number): number | undefined {
    return this.erased.get(seq);
  }

  /** The last ruling that erased an entry, or 0. */
  get lastErasure(): number {
    return this.erased.get(0) ?? 0;
  }

  /** The roots whose rulings list `seq` as relying on them. */
  reaching(seq: number): readonly number[] {
    return this.reachedBy.get(seq) ?? none;
  }

  /** The roots whose rulings list `seq` as exposed. */
  exposing(seq: number): readonly number[] {
    return this.exposedBy.get(seq) ?? none;
  }

  /** The entries with which `seq` is in a dispute that no ruling has settled. */
  disputing(seq: number): readonly number[] {
    return this.disputedBy.get(seq) ?? none;
  }

  private ruleOnPair({ action, targets: [first, second] }: StandingRuling): void {
    if (!first || !second) return;
    const change = action === "dispute" ? link : unlink;
    change(this.disputedBy, first.seq, second.seq);
    change(this.disputedBy, second.seq, first.seq);
  }

  private pushCharter(item: { seq: number; charter: Charter }): number {
    if (isErasable(item.charter)) this.erasableFrom = Math.min(this.erasableFrom, item.seq);
    return this.charters.push(item);
  }

  private rule({ action, by, undo, erase, outdated }: StandingRuling, target: RulingTarget, ruling: number): void {
    const { seq } = target;
    if (by === "spread") {
      // A spread repeats its root's action and `outdated`, which is all that is needed of a ruling from before the start.
      const isEarlierRoot = seq < this.start && !this.roots.has(seq) && !this.dismissed.has(seq);
      if (isEarlierRoot && (action === "flag" || action === "retract"))
        this.roots.set(seq, { action, ruling, reach: [], exposed: [], ...(outdated && { outdated }) });
      this.list(target);
    } else if (this.erased.has(seq)) {
      if (action === "retract") this.list(target);
    } else if (action === "release") {
      this.released.set(seq, true);
    } else if (action === "flag" || action === "retract") {
      this.clear(seq);
      this.dismissed.delete(seq);
      this.roots.set(seq, { action, ruling, reach: [], exposed: [], ...(outdated && { outdated }) });
      this.list(target);
      if (action === "retract" && erase) for (const at of [seq, 0]) this.erased.set(at, ruling);
    } else {
      this.clear(seq);
      if (action === "dismiss" || !undo) this.dismissed.set(seq, true);
    }
  }

  private list({ seq, reach, exposed }: RulingTarget): void {
    const root = this.roots.get(seq);
    if (!root) return;
    for (const item of reach) if (link(this.reachedBy, item, seq)) root.reach.push(item);
    for (const item of exposed) if (link(this.exposedBy, item, seq)) root.exposed.push(item);
    this.roots.set(seq, root);
  }

  private clear(seq: number): void {
    const root = this.roots.get(seq);
    if (!root) return;
    for (const item of root.reach) unlink(this.reachedBy, item, seq);
    for (const item of root.exposed) unlink(this.exposedBy, item, seq);
    this.roots.delete(seq);
  }
}

function link(index: Store<number, number[]>, seq: number, root: number): boolean {
  const roots = index.get(seq) ?? [];
  if (roots.includes(root)) return false;
  roots.push(root);
  index.set(seq, roots);
  return true;
}

function unlink(index: Store<number, number[]>, seq: number, root: number): void {
  const rest = index.get(seq)?.filter((item) => item !== root) ?? [];
  if (rest.length > 0) index.set(seq, rest);
  else index.delete(seq);
}
