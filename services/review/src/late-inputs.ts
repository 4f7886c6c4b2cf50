import { type Link, parentTask, subtaskPrefix } from "@swarmboard/core";
import type { BoardState, Database, Table } from "@swarmboard/projection";

/** A run that went without something, by its first entry, and the position from which it could have had it. */
export type Outdated = [output: Link, since: number];

/** Finds the runs to repeat when an entry reaches agents late: one that a run `missed`, or on a topic that it `gathered`. */
export class LateInputs {
  private readonly state: BoardState;
  /** By held entry, the runs that missed it. */
  private readonly missedBy: Table<number, number[]>;
  /** By task, the latest run of each gatherer on each trigger. */
  private readonly gatherers: Table<string, Record<string, number>>;
  /** By task, and then by topic: when an entry last reached agents there, from a subtask at any depth. */
  private readonly arrivals: Table<string, [topic: string, position: number][]>;

  constructor(db: Database, state: BoardState) {
    this.state = state;
    this.missedBy = db.bySeq("missed_by");
    this.gatherers = db.byName("gatherers");
    this.arrivals = db.byName("subtask_arrivals");
  }

  onEntry(link: Link): Outdated[] {
    const outdated = this.state.rulings.isHeld(link) ? [] : this.onShown(link, link.seq);
    const { run, task, writer } = link;
    // The release or the input may have come while the handler was running.
    for (const seq of run?.missed ?? []) {
      const missed = this.state.lineage.get(seq);
      if (missed && this.state.rulings.isHeld(missed))
        this.missedBy.set(seq, [...(this.missedBy.get(seq) ?? []), link.seq]);
      else if (missed) outdated.push([link, link.seq]);
    }
    if (!run?.gathered || task === null) return outdated;
    this.gatherers.set(task, { ...this.gatherers.get(task), [`${run.origin} ${writer}`]: link.seq });
    for (const [topic, position] of this.arrivals.get(task) ?? [])
      if (run.gathered.includes(topic)) outdated.push([link, position]);
    return outdated;
  }

  /** The entry has landed, or was released or restored, at this position. */
  onShown({ seq, kind, topic, task }: Link, position: number): Outdated[] {
    if (kind !== "entry") return [];
    const outputs = this.links(this.missedBy.get(seq) ?? []);
    if (outputs.length > 0) this.missedBy.delete(seq);
    for (let parent = parentTask(task ?? ""); parent !== undefined; parent = parentTask(parent)) {
      this.arrivals.set(parent, [...new Map(this.arrivals.get(parent)).set(topic, position)]);
      for (const output of this.links(Object.values(this.gatherers.get(parent) ?? {}))) {
        const isOwn = task?.startsWith(subtaskPrefix(parent, output.writer));
        if (!isOwn && output.run?.gathered?.includes(topic)) outputs.push(output);
      }
    }
    return outputs.map((output) => [output, position]);
  }

  private links(seqs: readonly number[]): Link[] {
    return seqs.flatMap((seq) => this.state.lineage.get(seq) ?? []);
  }
}
