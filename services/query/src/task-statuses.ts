import type { StoredParked } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import {
  ascending,
  builtIn,
  checkOf,
  decideState,
  dependenciesOf,
  directSubtask,
  findTopic,
  isCorrectionOrRepair,
  isCurrent,
  type Link,
  resultCandidates,
  type StaleInput,
  type Standings,
  staleInputs,
  type TaskChecks,
  type TaskFailure,
  type TaskStatus,
} from "@swarmboard/core";
import { type BoardState, listOf, type TaskRecord, type Tasks } from "@swarmboard/projection";
import { type OpenDelivery, OpenWork, type Snapshot } from "./open-work.ts";

const casesMax = 100;
const failuresMax = 20;
const withheld = 'Its error may quote an entry that is private or erased. See "swarmboard parked".';

/** The status of any task, at one moment. Make a new one after the projection changes. */
export class TaskStatuses {
  readonly tasks: Tasks;
  readonly state: BoardState;
  private readonly swarm: SwarmSettings;
  private readonly owed: ReadonlySet<string>;
  private readonly standings: Standings;
  private readonly work: OpenWork;
  private readonly outputTopics: ReadonlySet<string>;
  /** By trigger. */
  private readonly parked = new Map<number, StoredParked[]>();
  private readonly rerunsByTask = new Map<string, OpenDelivery[]>();

  constructor(state: BoardState, tasks: Tasks, swarm: SwarmSettings, snapshot: Snapshot) {
    this.state = state;
    this.tasks = tasks;
    this.swarm = swarm;
    this.owed = snapshot.owed;
    this.standings = state.standings();
    this.work = new OpenWork(state, swarm, snapshot);
    this.outputTopics = new Set(state.rulings.charter?.topics.flatMap(({ name, output }) => (output ? name : [])));
    for (const item of snapshot.parked) this.parked.set(item.trigger, [...(this.parked.get(item.trigger) ?? []), item]);
  }

  /** Undefined if the task has no entry. `ignored` is an agent whose work does not count. */
  of(task: string, ignored?: string, records = this.tasks.records(task)): TaskStatus | undefined {
    const request = this.tasks.requestOf(task);
    const opening = records.find(({ seq }) => seq === request) ?? records[0];
    const first = opening && this.work.link(opening.seq);
    if (!first) return undefined;
    const links = this.links(records.map(({ seq }) => seq));
    const names = new Set(records.map((record) => record.task));
    const candidates = resultCandidates(task, [first, ...links.filter((link) => link !== first)], this.outputTopics);
    const { result, replaced, withdrawn } = this.sortResults(candidates);

    const basis = this.ancestry(result, dependenciesOf);
    const stale = this.staleInputs(basis);
    const replacements = [...new Set(stale.map(({ replacement }) => replacement))];
    // What no longer stands is followed too, since another task may be repairing what it relies on.
    const outside = this.ancestry([...candidates, ...replacements], dependenciesOf).filter(
      (link) => !names.has(link.task ?? ""),
    );
    // A planner's rerun belongs to the task of its trigger, and not to the subtask that it repairs.
    const planned = stale
      .map(({ entry }) => ({ ...entry, task: this.work.link(entry.run?.trigger ?? 0)?.task ?? null }))
      .filter((link) => !names.has(link.task ?? ""));
    const isDropped = this.standings.currentForm(first)?.kind !== "entry";
    // An agent that has never taken work may be about to start, or may be an MCP host that never will.
    const awaitsUnserved = result.length + withdrawn.length === 0 && !isDropped;
    const open = [...this.work.deliveries(records, links), ...this.rerunsOf([...outside, ...planned])].filter(
      ({ agent, isServed }) => agent !== ignored && (isServed || awaitsUnserved),
    );
    const owed = [...new Set([...names, ...outside.map((link) => link.task ?? "")])].filter((name) =>
      this.owed.has(name),
    );
    const busy = [
      ...open.map(({ agent }) => agent),
      ...[...links, ...outside].flatMap((link) => this.work.checker(link) ?? []),
      ...owed.map(() => builtIn.review),
      ...(this.tasks.cancelling.has(first.seq) ? [builtIn.review] : []),
    ];
    const redoing = new Set(open.flatMap(({ agent, isRerun }) => (isRerun ? agent : [])));
    const cases = this.openCases([...links, ...replacements], result, busy.length === 0)
      .filter((link) => !redoing.has(link.writer) && !this.owed.has(link.task ?? ""))
      .filter((link) => busy.length === 0 || !(this.reliesOnRedone(link) || this.reliesOnUnchecked(link)))
      .map(({ seq }) => seq);

    const facts = {
      task,
      result: result.map(({ seq }) => seq),
      withdrawn,
      busy: countNames(busy),
      cases: cases.sort(ascending).slice(0, casesMax),
    };
    const { state, failures } = decideState({
      ...facts,
      failures: this.failures(links),
      isCancelled: this.standings.of(first).retractions.some((seq) => this.tasks.cancelled.has(seq)),
      isDropped,
      staleInput: stale[0]?.input.seq,
    });
    const disputed = this.disputed(basis);
    const subtasks = { working: 0, waiting: 0, done: 0, failed: 0, cancelled: 0 };
    for (const [name, own] of subtasksOf(task, records)) subtasks[this.of(name, ignored, own)?.state ?? "done"]++;
    return {
      ...facts,
      state,
      seq: first.seq,
      submitter: first.writer,
      submittedAt: new Date(opening.storedAtMs).toISOString(),
      replaced,
      ...(disputed.length > 0 && { disputed }),
      checks: this.checks(result, basis),
      failures: failures.slice(0, failuresMax),
      subtasks,
      cost: this.tasks.cost(names),
    };
  }

  private sortResults(candidates: readonly Link[]): { result: Link[]; replaced: number[]; withdrawn: number[] } {
    const sorted = { result: [] as Link[], replaced: [] as number[], withdrawn: [] as number[] };
    for (const link of candidates) {
      const { standing, supersededBy = 0 } = this.standings.of(link);
      if (isCurrent({ kind: link.kind, standing })) sorted.result.push(link);
      else if (this.state.rulings.isHeld(link)) continue;
      else sorted[this.state.lineage.get(supersededBy)?.kind === "entry" ? "replaced" : "withdrawn"].push(link.seq);
    }
    return sorted;
  }

  private staleInputs(basis: readonly Link[]): StaleInput[] {
    return staleInputs(basis, (link) => {
      const { supersededBy } = this.standings.of(link);
      return supersededBy === undefined ? undefined : this.work.link(supersededBy);
    });
  }

  /** Reruns, in other tasks, by the agents that wrote these entries. */
  private rerunsOf(links: readonly Link[]): OpenDelivery[] {
    const found = new Set<OpenDelivery>();
    for (const { task, writer, run } of links) {
      if (task === null || !run) continue;
      let reruns = this.rerunsByTask.get(task);
      if (!reruns) {
        const records = this.tasks.records(task).filter((record) => record.task === task);
        const runs = this.links(records.map(({ seq }) => seq));
        reruns = this.work.deliveries(
          records.filter(({ agent }) => agent !== null),
          runs,
        );
        this.rerunsByTask.set(task, reruns);
      }
      for (const rerun of reruns) if (rerun.agent === writer) found.add(rerun);
    }
    return [...found];
  }

  /** The open cases whose outcome could change the result: what it relies on or saw, and whatever is held. */
  private openCases(links: readonly Link[], result: readonly Link[], isIdle: boolean): Link[] {
    const { cases, rulings } = this.state;
    const own = new Set(links.map(({ seq }) => seq));
    const reached = this.ancestry(result.length > 0 ? result : links, (link) => [
      ...dependenciesOf(link),
      ...link.saw.filter((seq) => own.has(seq)),
    ]);
    const open = [...reached, ...links.filter((link) => rulings.isHeld(link))].filter((link) => {
      const reason = cases.reasonFor(link, this.swarm, this.standings);
      return reason !== undefined && listOf(reason) === "inbox" && this.work.checker(link) === undefined;
    });
    // A flag on an entry that was corrected closes its case, and still marks a result that no agent can redo.
    const flags = isIdle ? this.links(result.flatMap((link) => this.standings.of(link).flags)) : [];
    return [...new Map([...open, ...flags].map((link) => [link.seq, link])).values()];
  }

  /** If so, the repair of that input will replace it, and its case with it. */
  private reliesOnRedone({ seq }: Link): boolean {
    return this.standings.roots(seq).some((root) => this.state.redos.isFlaggedForRedo(root));
  }

  /** Verdicts come in any order. The mistake may be that input's, whose repair would close this case. */
  private reliesOnUnchecked(link: Link): boolean {
    return this.ancestry([link], dependenciesOf).some((input) => this.work.checker(input) === builtIn.verifier);
  }

  /** A parked trigger stays listed after it has been retracted or replaced, or its agent has run after all. */
  private failures(links: readonly Link[]): TaskFailure[] {
    return links.flatMap((link) =>
      (this.parked.get(link.seq) ?? []).flatMap(({ agent, trigger, code, message, since = trigger, boundTo = [] }) => {
        const form = this.standings.currentForm(link);
        if (!form) return [];
        // A rerun names the trigger of the run that it replaces, and runs on the form that is current by then.
        const wasTried = form.seq >= trigger && form.seq <= since;
        if (!wasTried && isCorrectionOrRepair(form)) return [];
        const { seq: origin } = this.state.lineage.origin(link);
        const hasRun = links.some(
          ({ run, writer, task }) =>
            run && writer === agent && task === link.task && run.cause >= since && [0, origin].includes(run.origin),
        );
        if (hasRun) return [];
        const isShown = boundTo.every((seq) => this.isReadableByAll(seq));
        return { code, message: isShown ? message : withheld, task: link.task as string, agent, trigger };
      }),
    );
  }

  /** Any identity may ask for a status, and all get the same answer. */
  private isReadableByAll(seq: number): boolean {
    const { lineage, rulings } = this.state;
    const topic = findTopic(rulings.charter, lineage.get(seq)?.topic ?? "");
    return topic !== undefined && !topic.readers && !rulings.isErased(seq);
  }

  /** `basis` is the result and all that it relies on. */
  private checks(result: readonly Link[], basis: readonly Link[]): TaskChecks {
    const { rulings } = this.state;
    const checks = { supported: 0, approved: 0, unsettled: 0, doubted: 0, unchecked: 0 };
    const delivered = new Set(result.map(({ seq }) => seq));
    for (const { seq, kind, topic, writer } of basis) {
      const verdict = this.state.verdictOn(seq);
      const hasClaims = kind === "entry" && (findTopic(rulings.charterAt(seq), topic)?.claims.length ?? 0) > 0;
      const isApproved = writer === builtIn.review || rulings.isDismissed(seq) || this.tasks.releasedByPerson.has(seq);
      if (verdict || hasClaims || delivered.has(seq)) checks[checkOf(verdict, isApproved)]++;
    }
    return checks;
  }

  private disputed(basis: readonly Link[]): number[] {
    return basis
      .filter((link) => this.state.rulings.disputing(link.seq).length > 0 && this.standings.of(link).disputed)
      .map(({ seq }) => seq)
      .sort(ascending)
      .slice(0, casesMax);
  }

  /** The entries and all their ancestors. */
  private ancestry(links: readonly Link[], parentsOf: (link: Link) => readonly number[]): Link[] {
    const found = new Map(links.map((link) => [link.seq, link]));
    for (const link of found.values())
      for (const parent of this.links(parentsOf(link).filter((seq) => !found.has(seq)))) found.set(parent.seq, parent);
    return [...found.values()];
  }

  private links(seqs: readonly number[]): Link[] {
    return seqs.flatMap((seq) => this.work.link(seq) ?? []);
  }
}

/** The records of each direct subtask, with those of its own subtasks. Oldest subtask first. */
export function subtasksOf(task: string, records: readonly TaskRecord[]): Map<string, TaskRecord[]> {
  const subtasks = new Map<string, TaskRecord[]>();
  for (const record of records) {
    if (record.task === task) continue;
    const name = directSubtask(task, record.task);
    if (!subtasks.get(name)?.push(record)) subtasks.set(name, [record]);
  }
  return subtasks;
}

function countNames(names: readonly string[]): TaskStatus["busy"] {
  const counts = new Map<string, number>();
  for (const name of names.toSorted()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([agent, count]) => ({ agent, count }));
}
