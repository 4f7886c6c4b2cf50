// Which deliveries each queue has finished. A handler that writes nothing leaves no trace on the board, so this is
// learnt from the broker, and holds for agents of any release or language.
import { isDeepStrictEqual } from "node:util";
import type { ConsumerInfo } from "@nats-io/jetstream";
import type { Connection } from "@swarmboard/board";
import { builtIn, consumerName, hasCode } from "@swarmboard/core";
import type { Database, Listener, Table } from "@swarmboard/projection";
import pMap from "p-map";

/**
 * By record, the queues that have acknowledged it. The broker announces each acknowledgement once and keeps no list,
 * so a rebuild loses these. That delays a "done" until the queue's floor has passed, and never causes one.
 */
export class Acknowledgements implements Listener {
  static readonly version = "acknowledgements 1";
  readonly queues: Table<number, string[]>;

  constructor(db: Database) {
    this.queues = db.bySeq("acknowledgements");
  }

  onRecord(): void {}
}

interface QueueState {
  /** Every delivery through this position is finished. */
  floor: number;
  /** Whether any replica has ever asked it for work. */
  isServed: boolean;
}

/** The broker drops API requests when too many are queued. */
const limited = { concurrency: 32 };
/** Storing this many acknowledgements costs about as much as asking for one queue's floor. */
const rowsPerRequest = 16;

export class QueueProgress {
  /** Grows whenever what is known of a queue changes. */
  changes = 0;
  private readonly connection: Connection;
  private readonly acknowledged: Table<number, string[]>;
  private readonly states = new Map<string, QueueState>();
  private readonly names = new Map<string, string>();
  /** The queues that held a task up, and so are worth asking about again. */
  private readonly wanted = new Set<string>();
  private announced: [seq: number, queue: string][] = [];

  constructor(connection: Connection, { queues }: Acknowledgements) {
    this.connection = connection;
    this.acknowledged = queues;
    for (const { name, reads } of connection.charter.agents)
      for (const topic of reads) this.wanted.add(this.nameOf(name, topic));
    this.wanted.add(this.nameOf(builtIn.verifier, undefined));
  }

  get hasNews(): boolean {
    return this.announced.length > 0;
  }

  /** Returns the way to stop. */
  listen(onAcknowledged: () => void): () => void {
    const { nc, subjects } = this.connection.session;
    const subscription = nc.subscribe(subjects.acknowledgements, {
      callback: (error, msg) => {
        if (error) return;
        const { stream_seq, consumer } = msg.json<{ stream_seq: number; consumer: string }>();
        this.announced.push([stream_seq, consumer]);
        onAcknowledged();
      },
    });
    return () => subscription.unsubscribe();
  }

  /**
   * Gathers what has finished, and returns the step that puts it in force. Read the streams in between: outputs are
   * stored before their trigger is acknowledged, so they are then known for every delivery that counts as finished.
   */
  async read(): Promise<() => void> {
    // One request for a busy queue's floor saves a row for each acknowledgement below it.
    if (this.announced.length > rowsPerRequest * this.names.size)
      for (const [, name] of this.announced) this.wanted.add(name);
    const states = await pMap([...this.wanted], async (name) => [name, await this.readState(name)] as const, limited);
    const { announced } = this;
    this.announced = [];
    return () => {
      this.wanted.clear();
      this.changes += announced.length;
      for (const [name, state] of states) {
        if (!state || isDeepStrictEqual(state, this.states.get(name))) continue;
        this.states.set(name, state);
        this.changes++;
      }
      for (const [seq, name] of announced)
        if (seq > (this.states.get(name)?.floor ?? 0))
          this.acknowledged.set(seq, [...(this.acknowledged.get(seq) ?? []), name]);
    };
  }

  /** The verifier's queue has no topic. */
  hasFinished(agent: string, topic: string | undefined, seq: number): boolean {
    const name = this.nameOf(agent, topic);
    if (seq <= (this.states.get(name)?.floor ?? 0) || this.acknowledged.get(seq)?.includes(name)) return true;
    this.wanted.add(name);
    return false;
  }

  /** True until the broker has said otherwise. */
  isServed(agent: string, topic: string): boolean {
    return this.states.get(this.nameOf(agent, topic))?.isServed ?? true;
  }

  private async readState(name: string): Promise<QueueState | undefined> {
    const { session } = this.connection;
    try {
      const info = await session.call<ConsumerInfo>(`CONSUMER.INFO.${session.subjects.boardStream}.${name}`);
      if (!info) return undefined;
      const { ack_floor, delivered, num_ack_pending, num_waiting, config } = info;
      // A queue that started in the middle of the board has no floor until its first acknowledgement.
      const start = (config.opt_start_seq ?? 1) - 1;
      const reached = num_ack_pending === 0 ? delivered.stream_seq : ack_floor.stream_seq;
      const known = this.states.get(name);
      return {
        floor: Math.max(start, reached, known?.floor ?? 0),
        isServed: delivered.consumer_seq > 0 || num_waiting > 0 || known?.isServed === true,
      };
    } catch (error) {
      // An `apply` is adding or removing the queue.
      if (hasCode(error, "not_provisioned")) return undefined;
      throw error;
    }
  }

  /** A consumer's name is a hash, which is too slow to compute for every entry. */
  private nameOf(agent: string, topic: string | undefined): string {
    const key = `${agent.length} ${agent}${topic ?? ""}`;
    const name = this.names.get(key) ?? consumerName(agent, topic);
    this.names.set(key, name);
    return name;
  }
}
