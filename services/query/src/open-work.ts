import type { StoredParked } from "@swarmboard/board";
import { type SwarmSettings, servicesOf } from "@swarmboard/config";
import { builtIn, type Link, type Progress } from "@swarmboard/core";
import type { BoardState, TaskRecord } from "@swarmboard/projection";
import type { QueueProgress } from "./queue-progress.ts";

/** What is known beside the streams. All of it must have been read before the streams were last read to their ends. */
export interface Snapshot {
  queues: QueueProgress;
  progress: Progress | undefined;
  parked: readonly StoredParked[];
  /** The tasks for which review owes a release or a rerun. */
  owed: ReadonlySet<string>;
}

/** A delivery that an agent has yet to finish. */
export interface OpenDelivery {
  agent: string;
  isRerun: boolean;
  /** False if the swarm does not start this agent and nothing has ever taken work under its name. */
  isServed: boolean;
}

/** What agents, the verifier and review have yet to do, at one moment. */
export class OpenWork {
  private readonly state: BoardState;
  private readonly snapshot: Snapshot;
  private readonly started: ReadonlySet<string>;
  private readonly readers = new Map<string, string[]>();
  /** A large task outgrows the projection's cache, and its status goes through each entry several times. */
  private readonly links = new Map<number, Link | undefined>();

  constructor(state: BoardState, swarm: SwarmSettings, snapshot: Snapshot) {
    this.state = state;
    this.snapshot = snapshot;
    this.started = new Set(servicesOf(swarm).map(({ identity }) => identity));
    for (const { name, reads } of state.rulings.charter?.agents ?? [])
      for (const topic of reads) this.readers.set(topic, [...(this.readers.get(topic) ?? []), name]);
  }

  link(seq: number): Link | undefined {
    if (!this.links.has(seq)) this.links.set(seq, this.state.lineage.get(seq));
    return this.links.get(seq);
  }

  /** `links` are the entries among `records`. */
  deliveries(records: readonly TaskRecord[], links: readonly Link[]): OpenDelivery[] {
    const { queues } = this.snapshot;
    // A run that landed has finished its delivery, though its replica may have died before saying so. Only its
    // entries in the trigger's task show that: a large plan stores some subtasks before its run lands.
    // A gatherer's cause is the end of the board, which may be a rerun of another trigger, so the origin counts too.
    const landed = new Set(
      links.flatMap(({ run, writer, task }) => (run ? `${run.cause} ${run.origin} ${writer} ${task}` : [])),
    );
    return records.flatMap(({ seq, task, trigger, agent: only }) => {
      const link = this.link(trigger || seq);
      if (!link) return [];
      const { topic } = link;
      // An agent that runs once per task has origin 0.
      const hasLanded = (agent: string): boolean =>
        [this.state.lineage.origin(link).seq, 0].some((origin) => landed.has(`${seq} ${origin} ${agent} ${task}`));
      return (this.readers.get(topic) ?? [])
        .filter((agent) => agent === (only ?? agent) && !hasLanded(agent))
        .filter((agent) => !queues.hasFinished(agent, topic, seq))
        .map((agent) => ({
          agent,
          isRerun: only !== null,
          isServed: this.started.has(agent) || queues.isServed(agent, topic),
        }));
    });
  }

  /** Who has yet to deal with an entry, if anyone: the verifier first, and then review. */
  checker({ seq, kind }: Link): string | undefined {
    if (kind === "receipt") return undefined;
    const { queues, progress } = this.snapshot;
    const verdict = this.state.verdictOn(seq);
    if (!verdict && !queues.hasFinished(builtIn.verifier, undefined, seq)) return builtIn.verifier;
    const isRuled = progress && progress.through >= seq && progress.verdicts >= (verdict?.position ?? 0);
    return isRuled ? undefined : builtIn.review;
  }
}
