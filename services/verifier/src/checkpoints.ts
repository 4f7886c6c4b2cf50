import { grown, leafOf, missingLeaf, openCheckpoint, signCheckpoint, Tree, withPlainSubject } from "@swarmboard/audit";
import { type Connection, pause, publish, StreamLog } from "@swarmboard/board";
import { builtIn, hasValidSignature, messageOf, publicKeysOf, type StoredMessage } from "@swarmboard/core";

const leavesMax = 4096;

/**
 * Signs the board's Merkle root whenever the board has grown, until the signal aborts. It never rejects,
 * and does not wait for a checkpoint that is under way: the next replica to run makes it again.
 */
export function publishCheckpoints(connection: Connection, signal: AbortSignal, intervalMs = 2000): Promise<void> {
  const writer = new CheckpointWriter(connection, signal);
  const work = async (): Promise<void> => {
    while (!signal.aborted && !connection.session.nc.isClosed()) {
      await writer.catchUp().catch((error: unknown) => {
        if (!signal.aborted)
          connection.session.log.warn({ err: error }, `no checkpoint this time: ${messageOf(error)}`);
      });
      await pause(intervalMs, signal);
    }
  };
  return new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve(), { once: true });
    void work().then(resolve);
  });
}

/** Replicas share one chain: each checkpoint is stored only if the one that it continues is still the last. */
class CheckpointWriter {
  private readonly connection: Connection;
  private readonly signal: AbortSignal;
  private readonly log: StreamLog;
  private tree = new Tree();
  /** The last message on the checkpoints' subject, as far as this replica knows. */
  private last: number | undefined;

  constructor(connection: Connection, signal: AbortSignal) {
    this.connection = connection;
    this.signal = signal;
    this.log = new StreamLog(connection.session, connection.session.subjects.verdictStream);
  }

  async catchUp(): Promise<void> {
    const { connection, signal } = this;
    const { session } = connection;
    const subject = session.subjects.checkpoint;
    const position = await connection.log.position();
    if (position <= this.tree.size || signal.aborted) return;
    await connection.sync();
    // An audit would refuse what a key signs before or after its time.
    if (!publicKeysOf(connection.charter, builtIn.verifier).includes(session.signer.publicKey)) return;
    const known = this.last;
    await this.resume();
    // Another replica is at work. This one takes over after a turn in which that one did nothing.
    if (known !== undefined && known !== this.last) return;
    while (this.tree.size < position && !signal.aborted) {
      const leaves = await this.readLeaves(Math.min(position, this.tree.size + leavesMax));
      if (signal.aborted) return;
      const data = signCheckpoint(session.signing(), "checkpoint", this.tree, leaves);
      const expect = { filter: subject, last: this.last ?? 0 };
      const stored = await publish(session, this.log, [{ subject, data, expect }]);
      if (!stored.ok) return;
      this.tree = grown(this.tree, leaves);
      this.last = stored.seq;
    }
  }

  /** The last checkpoint holds all that is needed to go on, however large the board. */
  private async resume(): Promise<void> {
    const subject = this.connection.session.subjects.checkpoint;
    const last = await this.log.last(subject);
    if (last && last.seq !== this.last && !this.adopt(last)) {
      for await (const batch of this.log.scan(subject, { from: (this.last ?? 0) + 1, to: last.seq })) {
        if (this.signal.aborted) return;
        for (const message of batch) this.adopt(message);
      }
    }
    this.last = last?.seq ?? 0;
  }

  private adopt({ data }: StoredMessage): boolean {
    const { session, rulings } = this.connection;
    const opened = openCheckpoint(data, "checkpoint", session.boardId);
    if (typeof opened === "string" || opened.size < this.tree.size) return false;
    const charters = [rulings.charterAt(opened.size + 1), rulings.charter];
    const keys = charters.flatMap((charter) => publicKeysOf(charter, builtIn.verifier));
    if (!hasValidSignature(opened.envelope, keys)) return false;
    this.tree = opened.tree;
    return true;
  }

  private async readLeaves(to: number): Promise<string[]> {
    const base = this.tree.size;
    const leaves = Array<string>(to - base).fill(missingLeaf);
    for await (const batch of this.connection.log.scan(">", { from: base + 1, to, isTail: true })) {
      if (this.signal.aborted) break;
      for (const message of batch) leaves[message.seq - base - 1] = leafOf(withPlainSubject(message));
    }
    return leaves;
  }
}
