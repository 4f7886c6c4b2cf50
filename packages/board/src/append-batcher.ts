import { type Outgoing, type Published, publish, send, withId } from "./publish.ts";
import type { Session } from "./session.ts";
import type { StreamLog } from "./stream-log.ts";

/** Messages that must be stored together, all or none. */
interface Write {
  messages: readonly Outgoing[];
  settle(result: Published | Promise<Published>): void;
}

/** Above this many writes in flight, new ones are batched to share one disk flush. */
const unbatchedInFlightMax = 8;
/** A batch costs as much as several single writes, so fewer than this are sent singly. */
const batchWritesMin = 16;
const batchMessagesMax = 256;
const batchBytesMax = 2 * 1024 * 1024;

/**
 * Lets concurrent writes share a flush to disk, which a single broker otherwise does once per message. Each is still
 * acknowledged only when it is on disk, and each succeeds or fails by itself: if a batch meets any trouble, its
 * writes go again one by one, under ids or conditions that let the broker store them only once.
 */
export class AppendBatcher {
  private readonly session: Session;
  private readonly log: StreamLog;
  private waiting: Write[] = [];
  private waitingMessages = 0;
  private waitingBytes = 0;
  /** The broker checks a batch's conditions against the stream, and not against the batch's earlier messages. */
  private readonly waitingConditions = new Set<string>();
  private inFlight = 0;
  /** If the last writes went as a batch, more are likely in a moment. */
  private wasBatched = false;

  constructor(session: Session, log: StreamLog) {
    this.session = session;
    this.log = log;
  }

  /** Only the first message may have a condition, and no write without that same condition may match its filter. */
  add(given: readonly Outgoing[]): Promise<Published> {
    const messages = given.length === 1 ? given.map(withId) : given;
    const condition = messages[0]?.expect?.filter;
    const bytes = messages.reduce((sum, { data }) => sum + data.length, 0);
    const isRepeated = condition !== undefined && this.waitingConditions.has(condition);
    if (isRepeated || messages.length > batchMessagesMax) return publish(this.session, this.log, messages);
    return new Promise((settle) => {
      this.waiting.push({ messages, settle });
      this.waitingMessages += messages.length;
      this.waitingBytes += bytes;
      if (condition !== undefined) this.waitingConditions.add(condition);
      // Two batches take turns, so that one is signed while the other is flushed.
      const isFull =
        this.waiting.length >= Math.max(2 * batchWritesMin, this.inFlight) ||
        this.waitingMessages >= batchMessagesMax ||
        this.waitingBytes >= batchBytesMax;
      const hasRoom = this.inFlight < unbatchedInFlightMax;
      if ((hasRoom && !this.wasBatched) || isFull) this.flush();
      else if (hasRoom && this.waiting.length === 1) setImmediate(() => this.flush());
    });
  }

  private flush(): void {
    const writes = this.waiting;
    if (writes.length === 0) return;
    this.wasBatched = writes.length >= batchWritesMin;
    this.waiting = [];
    this.waitingMessages = 0;
    this.waitingBytes = 0;
    this.waitingConditions.clear();
    if (this.wasBatched && this.session.isConnected) this.track(writes.length, this.sendBatch(writes));
    else for (const write of writes) this.track(1, this.sendAlone(write, false));
  }

  private track(count: number, answered: Promise<unknown>): void {
    this.inFlight += count;
    void answered.then(() => {
      this.inFlight -= count;
      // Not at once, so that the callers who were just answered can add their next writes to the batch.
      if (this.inFlight < unbatchedInFlightMax && this.waiting.length > 0) setImmediate(() => this.flush());
    });
  }

  private async sendBatch(writes: readonly Write[]): Promise<void> {
    const all = writes.flatMap(({ messages }) => messages);
    const ack = await send(this.session, all).catch(() => "silence" as const);
    if (typeof ack === "string" || ack.error) {
      await Promise.all(writes.map((write) => this.sendAlone(write, ack === "silence")));
      return;
    }
    this.session.noteStored(this.log.stream, ack.seq, all.at(-1)?.data);
    let seq = ack.seq - all.length + 1;
    for (const { messages, settle } of writes) {
      settle({ ok: true, seq });
      seq += messages.length;
    }
  }

  private sendAlone({ messages, settle }: Write, wasSentBefore: boolean): Promise<unknown> {
    const published = publish(this.session, this.log, messages, wasSentBefore);
    settle(published);
    return published.catch(() => {});
  }
}
