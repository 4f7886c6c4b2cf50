import {
  dependenciesOf,
  findAgent,
  isCorrectionOrRepair,
  keyId,
  type Lineage,
  type Link,
  type Root,
  type Rulings,
  type StandingRuling,
  type Standings,
  type WorkRuling,
} from "@swarmboard/core";
import type { Descendants } from "./descendants.ts";

export interface Due {
  ruling: WorkRuling;
  topic: string;
}

/**
 * The releases and reruns that the board calls for and does not hold yet. It is a fold of the board,
 * so a review service that crashes finds the same agenda when it starts again.
 */
export class Agenda {
  private readonly lineage: Lineage;
  private readonly rulings: Rulings;
  private readonly descendants: Descendants;
  private readonly releases = new Map<number, Due>();
  private readonly reruns = new Map<string, Due>();
  private readonly lastRerun = new Map<string, number>();
  /** When a held correction took effect. */
  private readonly mendReleasedAt = new Map<number, number>();

  constructor(lineage: Lineage, rulings: Rulings, descendants: Descendants) {
    this.lineage = lineage;
    this.rulings = rulings;
    this.descendants = descendants;
  }

  get size(): number {
    return this.releases.size + this.reruns.size;
  }

  onEntry(link: Link): void {
    if (isCorrectionOrRepair(link) && !this.rulings.isHeld(link)) this.onMend(link, link.seq);
    this.redoIfMended(link);
  }

  /** Call after `rulings` has applied it. `before` holds its targets' roots as they were until then. */
  onRuling(seq: number, { action, targets }: StandingRuling, before: ReadonlyMap<number, Root>): void {
    for (const target of targets) {
      const link = this.lineage.get(target.seq);
      const root = this.rulings.roots.get(target.seq);
      const former = before.get(target.seq);
      if (!link) continue;
      if (action === "release") this.onRelease(link, seq);
      else if (action === "restore" && former) this.onRestore(link, former, seq);
      else if (action === "retract" && root)
        for (const output of this.links(target.reach)) this.redo(output, root.ruling);
    }
  }

  onIssued(seq: number, { action, trigger, since, agent }: WorkRuling): void {
    const link = this.lineage.get(trigger);
    if (action === "release") this.releases.delete(trigger);
    if (action === "release" || !link || agent === undefined) return;
    const id = this.runId(agent, link);
    this.lastRerun.set(id, seq);
    if ((this.reruns.get(id)?.ruling.since ?? 0) <= since) this.reruns.delete(id);
  }

  /** Up to so many of each, oldest first. Reruns with nothing left to run on are dropped. */
  due(standings: Standings, releasesMax: number, rerunsMax: number): Due[] {
    const due: Due[] = [];
    for (const item of this.releases.values()) {
      if (due.length === releasesMax) break;
      due.push(item);
    }
    let reruns = 0;
    for (const [id, item] of this.reruns) {
      if (!this.canRun(item, standings)) this.reruns.delete(id);
      else if (reruns++ < rerunsMax) due.push(item);
      else break;
    }
    return due;
  }

  private onMend(mend: Link, since: number): void {
    for (const form of this.lineage.forms(this.lineage.origin(mend))) {
      if (form.seq < mend.seq) for (const output of this.descendants.dependents(form.seq)) this.redo(output, since);
    }
  }

  /** For a run that was under way, or had no trigger, when what it relies on was corrected. */
  private redoIfMended(output: Link): void {
    for (const parent of output.run ? dependenciesOf(output) : []) {
      for (
        let later = this.lineage.successor(parent);
        later && isCorrectionOrRepair(later);
        later = this.lineage.successor(later.seq)
      ) {
        if (!this.rulings.isHeld(later)) this.redo(output, this.mendReleasedAt.get(later.seq) ?? later.seq);
      }
    }
  }

  private onRelease(link: Link, since: number): void {
    this.releases.set(link.seq, { ruling: { action: "release", trigger: link.seq, since }, topic: link.topic });
    if (!isCorrectionOrRepair(link)) return;
    this.mendReleasedAt.set(link.seq, since);
    this.onMend(link, since);
  }

  /** Undoes the repairs that the retraction caused, and delivers what was skipped while it was hidden. */
  private onRestore(restored: Link, former: Root, since: number): void {
    const reach = new Set(former.reach);
    const links = [restored, ...this.links(former.reach)];
    // Where repair has built a key anew, the restored versions are no longer part of its value.
    const isBeforeRepair = ({ key, seq }: Link): boolean =>
      key !== null && this.lineage.successor(seq)?.supersedes?.reason === "repair";
    const rebuilt = new Set(links.filter(isBeforeRepair).map(keyId));
    for (const link of links) {
      const trigger = link.run && this.lineage.get(link.run.trigger);
      if (trigger) {
        const wasRepaired =
          link !== restored &&
          !reach.has(trigger.seq) &&
          (this.lastRerun.get(this.runId(link.writer, trigger)) ?? 0) > former.ruling;
        if (wasRepaired || rebuilt.has(keyId(link))) this.request(link.writer, trigger, since);
        // Repairs that were dropped because the trigger was hidden.
        this.redoIfMended(link);
        for (const root of this.rulings.reaching(link.seq).map((seq) => this.rulings.roots.get(seq))) {
          if (root?.action === "retract") this.redo(link, root.ruling);
        }
      }
      if (link.kind !== "entry") continue;
      const ran = new Set(this.descendants.dependents(link.seq).flatMap(({ run, writer }) => (run ? [writer] : [])));
      for (const { name, reads, ownEntries } of this.rulings.charter?.agents ?? []) {
        if (reads.includes(link.topic) && !ran.has(name) && (ownEntries || name !== link.writer))
          this.request(name, link, since);
      }
    }
  }

  /** A run that began after the change knew of it, which is also what keeps repair from looping. */
  private redo(output: Link, since: number): void {
    const trigger = output.run && output.run.cause < since && this.lineage.get(output.run.trigger);
    if (trigger && this.lineage.repairOf(output.seq) === undefined) this.request(output.writer, trigger, since);
  }

  private request(agent: string, trigger: Link, since: number): void {
    const id = this.runId(agent, trigger);
    const latest = Math.max(since, this.reruns.get(id)?.ruling.since ?? 0);
    this.reruns.set(id, {
      ruling: { action: "rerun", agent, trigger: trigger.seq, since: latest },
      topic: trigger.topic,
    });
  }

  private canRun({ ruling, topic }: Due, standings: Standings): boolean {
    const trigger = this.lineage.get(ruling.trigger);
    if (!trigger || !findAgent(this.rulings.charter, ruling.agent ?? "")?.reads.includes(topic)) return false;
    if (standings.currentForm(trigger)) return true;
    // An agent that runs once per task may have enough without this input.
    return this.descendants
      .dependents(trigger.seq)
      .some(({ writer, run }) => writer === ruling.agent && run?.origin === 0);
  }

  private runId(agent: string, trigger: Link): string {
    return `${this.lineage.origin(trigger).seq} ${agent}`;
  }

  private links(seqs: readonly number[]): Link[] {
    return seqs.flatMap((seq) => this.lineage.get(seq) ?? []);
  }
}
