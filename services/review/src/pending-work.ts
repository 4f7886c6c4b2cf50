import {
  type BoardRecord,
  dependenciesOf,
  isCorrectionOrRepair,
  keyId,
  type Link,
  type Root,
  type StandingRuling,
  type Standings,
  type WorkRuling,
} from "@swarmboard/core";
import type { BoardState, Database, Listener, Query, Table } from "@swarmboard/projection";
import { LateInputs } from "./late-inputs.ts";

const rerunsPerPage = 512;

export interface Due {
  ruling: WorkRuling;
  topic: string;
}

export interface Rerun extends Due {
  /** The first change that called for it. `ruling.since` is the last. */
  firstSince: number;
  /** An output of the run that it replaces, which shows what that run read. */
  output?: number | undefined;
}

/**
 * The releases and reruns that the board calls for and does not hold yet. Only the board's records change it,
 * never the time at which review happens to look, so a restart finds exactly the work that was left.
 */
export class PendingWork implements Listener {
  static readonly version = "pending work 3";
  private readonly state: BoardState;
  private readonly releases: Table<number, Due>;
  /** By run: the first form of its trigger, and the agent. */
  private readonly reruns: Table<string, Rerun>;
  private readonly lastRerun: Table<string, number>;
  /** When each correction or repair that landed on a held topic took effect. */
  private readonly releasedAt: Table<number, number>;
  private readonly lateInputs: LateInputs;
  private readonly selectReruns: Query<string>;
  /** Made when first needed for a record, and then shared. */
  private standings: Standings | undefined;
  /** The retractions that the record in hand undoes. */
  private restored = new Map<number, Root | undefined>();
  /** True while all pending reruns are known to be waiting for something, so that looking again is needless. */
  private isBlocked = false;

  constructor(db: Database, state: BoardState) {
    this.state = state;
    this.releases = db.bySeq("pending_releases");
    this.reruns = db.byName("pending_reruns");
    this.lastRerun = db.byName("last_rerun");
    this.releasedAt = db.bySeq("released_at");
    this.lateInputs = new LateInputs(db, state);
    db.define("CREATE INDEX pending_reruns_by_age ON pending_reruns (value->>'$.ruling.since')");
    this.selectReruns = db.prepare(`SELECT json_group_array(json(value)) FROM (
      SELECT value FROM pending_reruns
      WHERE ?1 = '' OR (value->>'$.ruling.agent', value->>'topic') IN (SELECT queue.value->>0, queue.value->>1 FROM json_each(?1) AS queue)
      ORDER BY value->>'$.ruling.since' LIMIT ?2 OFFSET ?3)`);
  }

  beforeRecord(record: BoardRecord): void {
    if (record.type !== "standing" || record.ruling.action !== "restore") return;
    this.restored = new Map(record.ruling.targets.map(({ seq }) => [seq, this.state.rulings.roots.get(seq)]));
    // The restore could bring back the trigger of a rerun that is long out of date. `onRestore` asks for those that are owed.
    const standings = this.state.standings();
    for (const { ruling } of this.readReruns("", -1, 0)) {
      const trigger = this.state.lineage.get(ruling.trigger) as Link;
      const agent = ruling.agent as string;
      if (!this.hasInput(agent, trigger, standings)) this.reruns.delete(this.runId(agent, trigger));
    }
  }

  onRecord(record: BoardRecord): void {
    this.standings = undefined;
    if (record.type === "entry") this.onEntry(record.entry);
    else if (record.type === "work") this.onIssued(record.seq, record.ruling);
    else if (record.type === "standing") this.onRuling(record.seq, record.ruling);
    if (record.type !== "entry" || record.entry.supersedes) this.isBlocked = false;
  }

  /**
   * Up to so many of each, oldest first, and how many are due in all. A rerun whose agent is not in the charter
   * is not due: it waits for a charter that has the agent read its topic again. One that is not ready is counted, and not returned.
   */
  due(
    releasesMax: number,
    rerunsMax: number,
    isReady: (rerun: Rerun) => boolean = () => true,
  ): { due: Due[]; count: number } {
    const releases = this.releases.size > 0 ? this.releases.after(0, releasesMax).map(([, item]) => item) : [];
    if (this.isBlocked || this.reruns.size === 0) return { due: releases, count: this.releases.size };
    const queues = this.queues();
    const standings = this.state.standings();
    const reruns: Due[] = [];
    let waiting = 0;
    let isEnd = false;
    for (let offset = 0; !isEnd && reruns.length <= rerunsMax; offset += rerunsPerPage) {
      const page = this.readReruns(queues, rerunsPerPage, offset);
      isEnd = page.length < rerunsPerPage;
      for (const item of page) {
        if (!this.canRun(item, standings)) continue;
        if (reruns.length <= rerunsMax && isReady(item)) reruns.push(item);
        else waiting++;
      }
    }
    this.isBlocked = reruns.length + waiting === 0;
    const count = this.releases.size + (isEnd ? reruns.length + waiting : this.reruns.size);
    return { due: [...releases, ...reruns.slice(0, rerunsMax)], count };
  }

  /** The tasks of the triggers that are owed a release or a rerun, whether or not it is ready to be issued. */
  tasks(): Set<string> {
    const standings = this.state.standings();
    const reruns = this.isBlocked || this.reruns.size === 0 ? [] : this.readReruns(this.queues(), -1, 0);
    const triggers = [
      ...(this.releases.size > 0 ? this.releases.keys() : []),
      ...reruns.filter((item) => this.canRun(item, standings)).map(({ ruling }) => ruling.trigger),
    ];
    return new Set(this.links(triggers).flatMap(({ task }) => task ?? []));
  }

  /** The position of the agent's last rerun on this trigger, unless it is owed another. */
  issuedRerun(agent: string, trigger: Link): number | undefined {
    const id = this.runId(agent, trigger);
    return this.reruns.has(id) ? undefined : this.lastRerun.get(id);
  }

  private onEntry(link: Link): void {
    if (isCorrectionOrRepair(link) && !this.state.rulings.isHeld(link)) this.onReplaced(link, link.seq);
    this.repairIfInputReplaced(link);
    // It may have been under way when something that it saw was replaced.
    this.repairIfSawReplaced(link, link.saw);
    for (const outdated of this.lateInputs.onEntry(link)) this.repair(...outdated);
  }

  private onRuling(seq: number, { action, redo, targets }: StandingRuling): void {
    for (const target of targets) {
      const link = this.state.lineage.get(target.seq);
      const root = this.state.rulings.roots.get(target.seq);
      const former = this.restored.get(target.seq);
      if (!link) continue;
      if (action === "release") this.onRelease(link, seq);
      else if (action === "restore" && former) this.onRestore(link, former, seq);
      else if (action === "flag" && redo) this.repairIfFoundWrong(link, seq);
      else if (action === "retract" && root)
        for (const output of [...this.links(target.reach), ...this.redoneOf(target.exposed)])
          this.repair(output, root.ruling);
    }
  }

  private onIssued(seq: number, { action, trigger, since, agent }: WorkRuling): void {
    const link = this.state.lineage.get(trigger);
    if (action === "release") this.releases.delete(trigger);
    if (action === "release" || !link || agent === undefined) return;
    const id = this.runId(agent, link);
    this.lastRerun.set(id, seq);
    if ((this.reruns.get(id)?.ruling.since ?? 0) <= since) this.reruns.delete(id);
  }

  /** A correction or repair has taken effect, so the runs that relied on an earlier form are redone. */
  private onReplaced(replacement: Link, since: number): void {
    const { lineage, descendants, redos } = this.state;
    for (const { seq } of lineage.forms(lineage.origin(replacement))) {
      if (seq >= replacement.seq) break;
      for (const output of descendants.dependents(seq)) this.repair(output, since);
      if (!redos.isWrongAndReplacedAt(seq, since)) continue;
      for (const viewer of descendants.viewers(seq)) this.repairIfSawReplaced(viewer, [seq]);
    }
  }

  /** Only the first ruling on a run's outputs asks for its redo. */
  private repairIfFoundWrong(output: Link, ruling: number): void {
    if (this.state.redos.pendingSince(output) === ruling) this.repair(output, ruling);
  }

  private repairIfSawReplaced(output: Link, seen: readonly number[]): void {
    const { redos } = this.state;
    if (output.run && redos.redoesExposed(output))
      for (const seq of seen) this.repair(output, redos.replacedSince(seq, output));
  }

  /** Of the entries that only saw a retracted one, those that policy has redone. */
  private redoneOf(exposed: readonly number[]): Link[] {
    return this.links(exposed).filter((link) => this.state.redos.redoesExposed(link));
  }

  /** For a run that was under way, or had no trigger, when what it relies on was corrected. */
  private repairIfInputReplaced(output: Link): void {
    const { lineage, rulings } = this.state;
    for (const parent of output.run ? dependenciesOf(output) : []) {
      for (
        let later = lineage.successor(parent);
        later && isCorrectionOrRepair(later);
        later = lineage.successor(later.seq)
      ) {
        if (!rulings.isHeld(later)) this.repair(output, this.releasedAt.get(later.seq) ?? later.seq);
      }
    }
  }

  private onRelease(link: Link, since: number): void {
    this.releases.set(link.seq, { ruling: { action: "release", trigger: link.seq, since }, topic: link.topic });
    this.repairIfWentWithout(link, since);
    if (!isCorrectionOrRepair(link)) return;
    this.releasedAt.set(link.seq, since);
    this.onReplaced(link, since);
  }

  private repairIfWentWithout(shown: Link, since: number): void {
    for (const outdated of this.lateInputs.onShown(shown, since)) this.repair(...outdated);
  }

  /** Undoes the repairs that the retraction caused, and delivers what was skipped while it was hidden. */
  private onRestore(restored: Link, former: Root, since: number): void {
    const { lineage, rulings, redos } = this.state;
    const reach = new Set(former.reach);
    const links = [restored, ...this.links(former.reach)];
    // Where repair has built a key anew, the restored versions are no longer part of its value.
    const isBeforeRepair = ({ key, seq }: Link): boolean =>
      key !== null && lineage.successor(seq)?.supersedes?.reason === "repair";
    const rebuilt = new Set(links.filter(isBeforeRepair).map(keyId));
    const wasRerun = ({ writer }: Link, trigger: Link): boolean =>
      (this.lastRerun.get(this.runId(writer, trigger)) ?? 0) > former.ruling;
    for (const link of this.redoneOf(former.exposed)) {
      const trigger = link.run && lineage.get(link.run.trigger);
      if (trigger && wasRerun(link, trigger)) this.request(link.writer, trigger, since);
    }
    for (const link of links) {
      const trigger = link.run && lineage.get(link.run.trigger);
      if (trigger) {
        const wasRepaired = link !== restored && !reach.has(trigger.seq) && wasRerun(link, trigger);
        if (wasRepaired || rebuilt.has(keyId(link))) this.request(link.writer, trigger, since);
        // Repairs that were dropped because the trigger was hidden.
        this.repairIfInputReplaced(link);
        this.repair(link, Math.max(redos.pendingSince(link) ?? 0, redos.exposedSince(link, this.state.standings())));
        for (const root of rulings.reaching(link.seq).map((seq) => rulings.roots.get(seq))) {
          if (root?.action === "retract") this.repair(link, root.ruling);
        }
      }
      if (link.kind === "entry") this.deliverAgain(link, since);
      if (!rulings.isHeld(link)) this.repairIfWentWithout(link, since);
    }
  }

  /** To each agent that has read its topic since it landed, whether or not it does now, and has not run on it. */
  private deliverAgain(link: Link, since: number): void {
    const { descendants, rulings } = this.state;
    const served = new Set(descendants.dependents(link.seq).flatMap(({ run, writer }) => (run ? [writer] : [])));
    for (const { name, reads, ownEntries } of rulings.chartersSince(link.seq).flatMap(({ agents }) => agents)) {
      if (served.has(name) || !reads.includes(link.topic) || (name === link.writer && !ownEntries)) continue;
      served.add(name);
      this.request(name, link, since);
    }
  }

  /** A run that began after the change knew of it, which is also what keeps repair from looping. */
  private repair(output: Link, since: number): void {
    const { lineage } = this.state;
    const trigger = output.run && output.run.cause < since && lineage.get(output.run.trigger);
    if (trigger && lineage.repairOf(output.seq) === undefined) this.request(output.writer, trigger, since, output.seq);
  }

  /** A run with no input is not asked for. Whatever gives it one again also asks for it again. */
  private request(agent: string, trigger: Link, since: number, output?: number): void {
    this.standings ??= this.state.standings();
    if (!this.hasInput(agent, trigger, this.standings)) return;
    const id = this.runId(agent, trigger);
    const owed = this.reruns.get(id);
    const latest = Math.max(since, owed?.ruling.since ?? 0);
    this.reruns.set(id, {
      ruling: { action: "rerun", agent, trigger: trigger.seq, since: latest },
      topic: trigger.topic,
      firstSince: owed?.firstSince ?? since,
      output: output ?? owed?.output,
    });
    this.isBlocked = false;
  }

  private canRun({ ruling }: Due, standings: Standings): boolean {
    return this.hasInput(ruling.agent as string, this.state.lineage.get(ruling.trigger) as Link, standings);
  }

  private hasInput(agent: string, trigger: Link, standings: Standings): boolean {
    if (standings.currentForm(trigger)) return true;
    // An agent that runs once per task may have enough without this input.
    return this.state.descendants
      .dependents(trigger.seq)
      .some(({ writer, run }) => writer === agent && run?.origin === 0);
  }

  private queues(): string {
    const agents = this.state.rulings.charter?.agents ?? [];
    return JSON.stringify(agents.flatMap(({ name, reads }) => reads.map((topic) => [name, topic])));
  }

  /** `queues` is a JSON list of agents and topics, or empty for all. A count of -1 is no limit. */
  private readReruns(queues: string, countMax: number, offset: number): Rerun[] {
    this.reruns.flush();
    return JSON.parse(this.selectReruns(queues, countMax, offset) ?? "[]");
  }

  private runId(agent: string, trigger: Link): string {
    return `${this.state.lineage.origin(trigger).seq} ${agent}`;
  }

  private links(seqs: readonly number[]): Link[] {
    return seqs.flatMap((seq) => this.state.lineage.get(seq) ?? []);
  }
}
