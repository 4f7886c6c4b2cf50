import type { StreamInfo } from "@nats-io/jetstream";
import { hasCode, type StoredMessage } from "@swarmboard/core";
import { type DirectBatch, getDirect, toMilliseconds } from "./direct-get.ts";
import { LastMatchChecker } from "./last-match.ts";
import type { Log, Range } from "./log.ts";
import type { Session } from "./session.ts";
import { truncated } from "./truncation.ts";
import { Bell } from "./waiting.ts";

/** Small batches are garbage sooner, but for each batch of a filter the broker counts its matches again. */
const batchMessagesMax = { all: 512, filtered: 2048 };
/** The feed is not durable, so a follower also looks by itself this often. */
const pollMs = 1000;

/**
 * Reads one stream's stored messages. Every read includes all that was acknowledged before it began, unless
 * a leader answers that has been replaced and does not know yet. Such a leader is not believed if it knows
 * less than this session has written, read or been delivered.
 */
export class StreamLog implements Log {
  readonly stream: string;
  /** False once the stream is known to have one copy, whose direct answers cannot be stale. */
  mayBeStale = true;
  private readonly session: Session;
  private readonly lastMatches: LastMatchChecker;
  /** The connection on which the leader last proved to be up to date, by its count of reconnections. */
  private provedOn = 0;

  constructor(session: Session, stream: string) {
    this.session = session;
    this.stream = stream;
    this.lastMatches = new LastMatchChecker(session, stream);
  }

  get certainEnd(): number {
    // A cluster's answer can come from a leader that was just replaced.
    return this.mayBeStale ? 0 : this.session.knownEnd(this.stream);
  }

  async get(seq: number): Promise<StoredMessage | undefined> {
    const found = await this.askLeader({ seq });
    if (found || !this.isOnCluster || seq > this.session.knownEnd(this.stream)) return found;
    // It was stored. Unless the stream has lost messages, only a leader that has been replaced lacks it.
    const { state } = await this.info();
    return state.messages < state.last_seq ? undefined : this.session.persist(() => this.askLeader({ seq }));
  }

  /** The first match at or after `from`. */
  next(filter: string, from: number): Promise<StoredMessage | undefined> {
    return this.askLeader({ seq: from, next_by_subj: filter });
  }

  nextKnown(filter: string, from: number): Promise<StoredMessage> {
    return this.session.persist(() => this.next(filter, from));
  }

  last(filter: string): Promise<StoredMessage | undefined> {
    return this.askLeader({ last_by_subj: filter });
  }

  async info(): Promise<StreamInfo> {
    return (await this.session.call<StreamInfo>(`STREAM.INFO.${this.stream}`)) as StreamInfo;
  }

  /** The sequence of the last stored message. */
  async position(): Promise<number> {
    const { session, stream } = this;
    const known = session.knownEnd(stream);
    return session.persist(async () => {
      const { reconnections } = session;
      const { state, cluster } = await this.info();
      // During an election a replica may answer for itself.
      if (this.isOnCluster && (state.last_seq < known || !cluster?.leader)) return undefined;
      if (state.last_seq < known && stream === session.subjects.boardStream)
        throw session.stop(truncated(`it ends at #${state.last_seq}, and this client has seen #${known}`));
      this.provedOn = reconnections;
      session.noteStored(stream, state.last_seq);
      return state.last_seq;
    });
  }

  /** The first few matches, and how many follow. On a cluster the newest may be missing. */
  async peek(filter: string, from: number, count: number): Promise<{ messages: StoredMessage[]; total: number }> {
    const { messages, pending = 0 } = await getDirect(this.session, this.stream, filter, from, count);
    return { messages, total: messages.length + pending };
  }

  /** True if no match follows `seq`; false if one may. Calls made together share a request. As fresh as `peek`. */
  isLastMatch(filter: string, seq: number): Promise<boolean> {
    return this.lastMatches.isLast(filter, seq);
  }

  /** The matches of any of the filters, in order, in batches. The filters must not overlap. */
  scan(filters: string | readonly string[], range: Range = {}): AsyncGenerator<StoredMessage[]> {
    const [first, ...others] = [filters].flat();
    return first !== undefined && others.length === 0
      ? this.scanOne(first, range)
      : this.merge([filters].flat(), range);
  }

  /** Scans, then keeps going as messages arrive, through outages. An empty batch says "caught up". */
  async *follow(
    filters: string | readonly string[],
    from: number,
    signal: AbortSignal,
  ): AsyncGenerator<StoredMessage[]> {
    const bell = new Bell();
    const stopRinging = this.onStored(filters, bell.ring);
    try {
      for (let cursor = from, isTail = false; !signal.aborted; isTail = true) {
        try {
          for await (const batch of this.scan(filters, { from: cursor, isTail })) {
            yield batch;
            if (signal.aborted) return;
            cursor = (batch.at(-1)?.seq ?? cursor) + 1;
          }
          yield [];
        } catch (error) {
          if (signal.aborted) return;
          if (!hasCode(error, "broker_unreachable") || this.session.nc.isClosed()) throw error;
        }
        await bell.wait(pollMs, signal);
      }
    } finally {
      stopRinging();
    }
  }

  /** A hint that a match was stored. Hints can be lost; the stream is the truth. Returns the way to stop. */
  onStored(filters: string | readonly string[], listener: () => void): () => void {
    const { nc, subjects } = this.session;
    this.session.requireOpen();
    const subscriptions = [filters]
      .flat()
      .map((filter) => nc.subscribe(subjects.feed(this.stream, filter), { callback: listener }));
    return () => {
      for (const subscription of subscriptions) subscription.unsubscribe();
    };
  }

  private get isOnCluster(): boolean {
    return Boolean(this.session.nc.info?.cluster);
  }

  private async *scanOne(filter: string, range: Range): AsyncGenerator<StoredMessage[]> {
    const { from = 1, to = Infinity, isTail, batchMax = Infinity } = range;
    const sizeMax = Math.min(batchMax, filter === ">" ? batchMessagesMax.all : batchMessagesMax.filtered);
    const ask = (cursor: number, wanted: number): Promise<DirectBatch> =>
      getDirect(this.session, this.stream, filter, cursor, Math.min(wanted, sizeMax, to - cursor + 1));
    // Asking for more than there is makes the broker search to the stream's end, so first learn the count.
    let wanted = isTail ? 256 : 1;
    let ahead: Promise<DirectBatch | undefined> | undefined;
    try {
      for (let cursor = Math.max(from, 1); cursor <= to; ) {
        const { messages, pending } = (await ahead) ?? (await ask(cursor, wanted));
        ahead = undefined;
        this.session.noteStored(this.stream, messages.at(-1)?.seq ?? 0, messages.at(-1)?.data);
        // The broker counts matches quickly from the stream's start and slowly from its middle, so start again.
        if (cursor === 1 && wanted === 1 && pending && to > 1) {
          wanted = pending + 1;
          continue;
        }
        let isEnd = pending === 0;
        if (pending === undefined || (isEnd && this.mayBeStale)) {
          const next = await this.next(filter, (messages.at(-1)?.seq ?? cursor - 1) + 1);
          if (next) messages.push(next);
          isEnd = !next;
        }
        cursor = (messages.at(-1)?.seq ?? cursor - 1) + 1;
        wanted = pending || wanted;
        // The broker reads the next batch while the caller works through this one.
        if (!isEnd && cursor <= to) ahead = ask(cursor, wanted).catch(() => undefined);
        const inRange = messages.filter(({ seq }) => seq <= to);
        if (inRange.length > 0) yield inRange;
        if (isEnd) return;
      }
    } finally {
      await ahead;
    }
  }

  private async *merge(filters: readonly string[], range: Range): AsyncGenerator<StoredMessage[]> {
    // A common end, or one filter could run ahead of a message that another has not seen yet.
    const to = range.to ?? (await this.position());
    let lanes = filters.map((filter) => ({
      scan: this.scanOne(filter, { ...range, to }),
      buffer: [] as StoredMessage[],
    }));
    while (true) {
      await Promise.all(
        lanes.map(async (lane) => {
          if (lane.buffer.length === 0) lane.buffer = (await lane.scan.next()).value ?? [];
        }),
      );
      lanes = lanes.filter(({ buffer }) => buffer.length > 0);
      if (lanes.length === 0) return;
      const safe = Math.min(...lanes.map(({ buffer }) => buffer.at(-1)?.seq ?? 0));
      const batch = lanes.flatMap(({ buffer }) => buffer.splice(0, buffer.findLastIndex(({ seq }) => seq <= safe) + 1));
      yield batch.sort((a, b) => a.seq - b.seq);
    }
  }

  private async askLeader(request: object): Promise<StoredMessage | undefined> {
    type Answer = { message: { seq: number; subject: string; time: string; data?: string } };
    const { session, stream } = this;
    const isUnproved = (): boolean => this.isOnCluster && this.provedOn !== session.reconnections;
    let answer: Answer | undefined;
    do {
      if (isUnproved()) await this.position();
      answer = await session.call<Answer>(`STREAM.MSG.GET.${stream}`, request);
    } while (isUnproved());
    if (!answer) return undefined;
    const { seq, subject, time, data = "" } = answer.message;
    const message = { seq, subject, storedAt: toMilliseconds(time), data: Buffer.from(data, "base64") };
    session.noteStored(stream, seq, message.data);
    return message;
  }
}
