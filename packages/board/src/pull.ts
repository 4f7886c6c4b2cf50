// Pulls from one durable consumer on a subscription of our own. A stored message's headers are never
// parsed, so a malformed one cannot wedge the consumer.
import { createInbox, type Msg, type Subscription } from "@nats-io/transport-node";
import { limits, type StoredMessage } from "@swarmboard/core";
import type { Session } from "./session.ts";

export interface Delivery {
  lane: string;
  message: StoredMessage;
  /** 1 on the first delivery. */
  count: number;
  /** How many more were waiting in its lane when it was sent. */
  backlog: number;
  /** Where its acknowledgement goes. */
  reply: string;
  /** Set if the replica had no room for it when it arrived. */
  wasBuffered?: boolean;
}

/** One durable consumer, under the name by which its owner knows it. */
export interface Lane {
  name: string;
  stream: string;
  consumer: string;
}

const expiresMs = 3000;
/** After a refusal (no leader, no such consumer yet), wait this long before asking again. */
const refusedMs = 250;
/** The most of a backlog that one replica prefetches. The rest is left to the others. */
const prefetchShareMax = 1 / 8;
const prefetchBytesMax = 2 * limits.messageBytesMax;

export class Puller {
  readonly lane: Lane;
  readonly buffer: Delivery[] = [];
  private readonly session: Session;
  private readonly subscription: Subscription;
  private readonly inbox = createInbox();
  private readonly onChange: () => void;
  private outstanding = 0;
  /** How many were waiting behind the last delivery. */
  private backlog = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(session: Session, lane: Lane, onChange: () => void) {
    this.session = session;
    this.lane = lane;
    this.onChange = onChange;
    this.subscription = session.nc.subscribe(this.inbox, {
      callback: (error, msg) => (error ? undefined : this.receive(msg)),
    });
    session.onReconnect.add(this.reset);
  }

  /** Asks for enough to hold `wanted`, and up to `prefetchMax` more of a long backlog, unless a request is open. */
  fill(wanted: number, prefetchMax = 0): void {
    if (this.outstanding > 0 || wanted <= this.buffer.length || !this.session.isConnected) return;
    const prefetch = Math.min(prefetchMax, Math.floor(this.backlog * prefetchShareMax));
    const batch = wanted - this.buffer.length + prefetch;
    this.outstanding = batch;
    this.resetIn(expiresMs + 1000);
    const subject = `${this.session.api}.CONSUMER.MSG.NEXT.${this.lane.stream}.${this.lane.consumer}`;
    const request = { batch, expires: expiresMs * 1e6, max_bytes: prefetch > 0 ? prefetchBytesMax : undefined };
    this.session.nc.publish(subject, JSON.stringify(request), { reply: this.inbox });
  }

  /** Stops asking. What was already on its way lands in the buffer first. */
  async stop(): Promise<void> {
    this.session.onReconnect.delete(this.reset);
    if (this.session.isConnected) await this.subscription.drain().catch(() => {});
    else this.subscription.unsubscribe();
    clearTimeout(this.timer);
  }

  private receive(msg: Msg): void {
    if (msg.reply) {
      this.outstanding = Math.max(0, this.outstanding - 1);
      const delivery = deliveryOf(this.lane.name, msg, msg.reply);
      this.session.noteStored(this.lane.stream, delivery.message.seq, delivery.message.data);
      this.buffer.push(delivery);
      this.backlog = delivery.backlog;
      this.onChange();
    } else if (msg.headers?.code === 408) {
      this.reset();
    } else if (msg.headers?.description !== "Batch Completed") {
      this.resetIn(refusedMs);
    }
  }

  private resetIn(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.reset, delayMs).unref();
  }

  private readonly reset = (): void => {
    this.outstanding = 0;
    this.onChange();
  };
}

/** `$JS.ACK.<stream>.<consumer>.<count>.<seq>.<consumer seq>.<ns>.<pending>`, or that after a domain and account. */
export function deliveryOf(lane: string, msg: Pick<Msg, "subject" | "data">, reply: string): Delivery {
  const tokens = reply.split(".");
  const [count, seq, , nanoseconds = "", backlog] = tokens.slice(tokens.length === 9 ? 4 : 6);
  const storedAt = new Date(Number(nanoseconds.slice(0, -6))).toISOString();
  const message = { seq: Number(seq), subject: msg.subject, storedAt, data: msg.data };
  return { lane, message, count: Number(count), backlog: Number(backlog), reply };
}
