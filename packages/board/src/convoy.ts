import { randomUUID } from "node:crypto";
import { type Outgoing, type Published, publish, send } from "./publish.ts";
import type { Session } from "./session.ts";
import type { StreamLog } from "./stream-log.ts";

interface Waiting {
  message: Outgoing;
  settle(result: Published | Promise<Published>): void;
}

/** With this many writes unanswered, the disk is the bottleneck and later ones gain by waiting for company. */
const crowd = 8;
/** A batch costs as much as several single writes, so a smaller one is not worth it. */
const batchMin = 16;
const batchMax = 256;
const batchBytesMax = 2 * 1024 * 1024;

/**
 * Lets appends that have no condition share a flush to disk, which a single broker otherwise does once
 * per message. Each is still acknowledged only when it is on disk, and each succeeds or fails by itself:
 * if a batch meets any trouble, its messages go again singly, under ids that the broker stores only once.
 */
export class Convoy {
  private readonly session: Session;
  private readonly log: StreamLog;
  private waiting: Waiting[] = [];
  private waitingBytes = 0;
  private unanswered = 0;
  /** The last to leave were a batch, so more company is likely in a moment. */
  private wasCrowded = false;

  constructor(session: Session, log: StreamLog) {
    this.session = session;
    this.log = log;
  }

  add({ subject, data }: Outgoing): Promise<Published> {
    return new Promise((settle) => {
      this.waiting.push({ message: { subject, data, id: randomUUID() }, settle });
      this.waitingBytes += data.length;
      // Two batches take turns, so that one is signed while the other is flushed.
      const isFull = this.waiting.length >= Math.min(batchMax, Math.max(2 * batchMin, this.unanswered));
      const hasRoom = this.unanswered < crowd;
      if ((hasRoom && !this.wasCrowded) || isFull || this.waitingBytes >= batchBytesMax) this.depart();
      else if (hasRoom && this.waiting.length === 1) setImmediate(() => this.depart());
    });
  }

  private depart(): void {
    const leaving = this.waiting;
    if (leaving.length === 0) return;
    this.wasCrowded = leaving.length >= batchMin;
    this.waiting = [];
    this.waitingBytes = 0;
    if (leaving.length >= batchMin && this.session.isConnected) this.track(leaving.length, this.together(leaving));
    else for (const item of leaving) this.track(1, this.singly(item, false));
  }

  private track(count: number, answered: Promise<unknown>): void {
    this.unanswered += count;
    void answered.then(() => {
      this.unanswered -= count;
      // In a moment, so that callers who were just answered can join with their next.
      if (this.unanswered < crowd && this.waiting.length > 0) setImmediate(() => this.depart());
    });
  }

  private async together(leaving: readonly Waiting[]): Promise<void> {
    const ack = await send(
      this.session,
      leaving.map(({ message }) => message),
    ).catch(() => "silence" as const);
    if (typeof ack === "string" || ack.error) {
      await Promise.all(leaving.map((item) => this.singly(item, ack === "silence")));
      return;
    }
    this.session.noteStored(this.log.stream, ack.seq);
    for (const [index, { settle }] of leaving.entries())
      settle({ ok: true, seq: ack.seq - leaving.length + 1 + index });
  }

  private singly({ message, settle }: Waiting, wasSentBefore: boolean): Promise<unknown> {
    const published = publish(this.session, this.log, [message], wasSentBefore);
    settle(published);
    return published.catch(() => {});
  }
}
