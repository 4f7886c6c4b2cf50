import { type Link, type StoredEntry, withoutContent } from "./entry.ts";
import type { Json } from "./json.ts";
import { dependenciesOf, isCorrectionOrRepair, type Lineage } from "./lineage.ts";
import type { Rulings } from "./rulings.ts";

/** When several apply, the first in this order is the standing. */
export type Standing = "retracted" | "tainted" | "held" | "superseded" | "flagged" | "live";

export interface StandingDetail {
  standing: Standing;
  /** The retracted entries that this one is or relies on. */
  retractions: number[];
  /** The flagged entries that this one is or relies on. */
  flags: number[];
  /** The retracted entries that reached its writer's view, though it does not rely on them. */
  exposedTo: number[];
  supersededBy?: number | undefined;
  /** The entries that conflict with this one, until the dispute is settled. Missing if there are none. */
  disputed?: number[];
  /** Those of `flags` that are out of date, rather than mistaken. Missing if there are none. */
  outdated?: number[];
}

/** An entry as a read returns it, with its standing at the read's position. */
export interface Entry<Body = Json> extends StoredEntry<Body>, StandingDetail {}

/** Whether agents are kept from seeing it. */
export function isHidden(standing: Standing): boolean {
  return standing === "retracted" || standing === "tainted" || standing === "held";
}

/** Whether it is a value that stands now, and that this reader can read. */
export function isCurrent(entry: Pick<Entry<unknown>, "kind" | "standing" | "unreadable">): boolean {
  return entry.kind === "entry" && !entry.unreadable && (entry.standing === "live" || entry.standing === "flagged");
}

/**
 * Derives standing at one moment; make a new one after either input changes.
 *
 * Through `rulings.through` the rulings' own lists are complete. After it, trouble is followed along
 * parents, so the lineage must hold those entries' ancestors that are after it too. Standing is then
 * the same for every reader however far the review service lags.
 */
export class Standings {
  private readonly lineage: Lineage;
  private readonly rulings: Rulings;
  private readonly rootsBySeq = new Map<number, readonly number[]>();
  private readonly replacements = new Map<number, number | undefined>();

  constructor(lineage: Lineage, rulings: Rulings) {
    this.lineage = lineage;
    this.rulings = rulings;
  }

  of(link: Link): StandingDetail {
    const roots = this.withSelf(link.seq);
    const retractions = roots.filter((seq) => this.isRetracted(seq)).sort(ascending);
    const flags = roots.filter((seq) => !this.isRetracted(seq)).sort(ascending);
    // A repair counts even while hidden: what it replaced was made from inputs that were wrong.
    const replacements = [this.replacement(link.seq), this.lineage.repairOf(link.seq)].filter(
      (seq) => seq !== undefined,
    );
    const supersededBy = replacements.length > 0 ? Math.min(...replacements) : undefined;
    let standing: Standing = "live";
    if (retractions.length > 0) standing = this.isRetracted(link.seq) ? "retracted" : "tainted";
    else if (this.rulings.isHeld(link)) standing = "held";
    else if (supersededBy !== undefined) standing = "superseded";
    else if (flags.length > 0) standing = "flagged";
    const detail: StandingDetail = { standing, retractions, flags, exposedTo: this.exposure(link), supersededBy };
    // Review ends a dispute when either entry stops standing. Every reader can tell a retraction without waiting for that.
    const disputed = this.rulings.disputing(link.seq).filter((other) => !this.isRetractedOrTainted(other));
    if (disputed.length > 0 && isCurrent({ kind: link.kind, standing })) detail.disputed = disputed.sort(ascending);
    const outdated = flags.filter((seq) => this.rulings.roots.get(seq)?.outdated);
    if (outdated.length > 0) detail.outdated = outdated;
    return detail;
  }

  entry<Body>(stored: StoredEntry<Body>): Entry<Body> {
    // In Node 20, adding fields after a leading spread gives each result a hidden class of its own, which is slow.
    const entry = Object.assign({}, stored, this.of(stored));
    return this.rulings.isErased(stored.seq) ? withoutContent(entry, "erased") : entry;
  }

  isHidden(link: Link): boolean {
    return this.rulings.isHeld(link) || this.isRetractedOrTainted(link.seq);
  }

  /** The latest form of an entry that may be shown, or undefined if none may. A repair is never undone. */
  currentForm(link: Link): Link | undefined {
    for (const form of this.lineage.forms(this.lineage.origin(link)).reverse()) {
      if (!this.isHidden(form)) return form;
      if (form.supersedes?.reason === "repair") break;
    }
    return undefined;
  }

  /** The flagged and retracted entries that `seq` relies on, at any depth. */
  roots(seq: number): readonly number[] {
    if (seq <= this.rulings.through || this.rulings.roots.size === 0) return this.rulings.reaching(seq);
    // An explicit stack: a key's versions can rely on one another a million deep.
    const stack = [seq];
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const link = this.rootsBySeq.has(top) ? undefined : this.lineage.get(top);
      const parents = link && link.kind !== "receipt" ? dependenciesOf(link) : [];
      const open = parents.filter((parent) => parent > this.rulings.through && !this.rootsBySeq.has(parent));
      if (open.length > 0) {
        stack.push(...open);
        continue;
      }
      stack.pop();
      if (this.rootsBySeq.has(top)) continue;
      const roots = new Set(parents.flatMap((parent) => this.withSelf(parent)));
      if (link && isCorrectionOrRepair(link)) roots.delete(link.supersedes.seq);
      for (const root of this.rulings.reaching(top)) roots.add(root);
      this.rootsBySeq.set(top, [...roots]);
    }
    return this.rootsBySeq.get(seq) ?? [];
  }

  exposure(link: Link): number[] {
    if (this.rulings.roots.size === 0) return [];
    const seen = link.seq > this.rulings.through ? link.saw.flatMap((seq) => this.withSelf(seq)) : [];
    const relied = this.roots(link.seq);
    const corrected = isCorrectionOrRepair(link) ? link.supersedes.seq : undefined;
    return [...new Set([...this.rulings.exposing(link.seq), ...seen])]
      .filter((root) => this.isRetracted(root) && root !== corrected && !relied.includes(root))
      .sort(ascending);
  }

  private isRetractedOrTainted(seq: number): boolean {
    return this.withSelf(seq).some((root) => this.isRetracted(root));
  }

  private withSelf(seq: number): readonly number[] {
    return this.rulings.roots.has(seq) ? [...this.roots(seq), seq] : this.roots(seq);
  }

  private isRetracted(seq: number): boolean {
    return this.rulings.roots.get(seq)?.action === "retract";
  }

  /** The first later version that counts. A hidden one does not, so retracting a bad write brings back the last. */
  private replacement(seq: number): number | undefined {
    const passed: number[] = [];
    let found: number | undefined;
    for (let at = seq; ; ) {
      if (this.replacements.has(at)) {
        found = this.replacements.get(at);
        break;
      }
      const next = this.lineage.successor(at);
      if (!next) break;
      passed.push(at);
      if (!this.isHidden(next)) {
        found = next.seq;
        break;
      }
      at = next.seq;
    }
    for (const at of passed) this.replacements.set(at, found);
    return found;
  }
}

export function ascending(a: number, b: number): number {
  return a - b;
}
