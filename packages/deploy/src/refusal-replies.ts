// A stream does not answer on subjects that it has stopped listening to. The maintenance service answers there instead,
// with the broker's own error for a full stream, so that a client of any release learns why at once.
import type { StreamConfig } from "@nats-io/jetstream";
import type { Msg, Subscription } from "@nats-io/transport-node";
import { coalesce, type Session, StreamLog } from "@swarmboard/board";

const streamFull = JSON.stringify({ error: { code: 503, err_code: 10077, description: "maximum bytes exceeded" } });

export class RefusalReplies {
  private readonly admin: Session;
  private readonly subscriptions = new Map<string, Subscription>();
  private readonly isExempt: (subject: string) => boolean;
  private closed: readonly string[] = [];
  private change: Promise<unknown> = Promise.resolve();
  /** Reads the stream's configuration, and listens on exactly the filters that it has closed. */
  readonly refresh: () => Promise<void>;

  constructor(
    admin: Session,
    stream: string,
    closedFilters: (config: StreamConfig) => string[],
    isExempt: (subject: string) => boolean = () => false,
  ) {
    this.admin = admin;
    this.isExempt = isExempt;
    this.refresh = coalesce(async () => {
      const { change } = this;
      await change;
      const { config } = await new StreamLog(admin, stream).info();
      this.closed = closedFilters(config);
      this.listen(this.closed);
      if (change !== this.change) return;
      for (const [filter, subscription] of this.subscriptions) {
        if (!this.closed.includes(filter) && this.subscriptions.delete(filter)) subscription.unsubscribe();
      }
    });
  }

  /**
   * Listens from before `close` runs, so that no write goes unanswered. One that is stored just then may be refused
   * too, so this is only for streams whose writes are safe to repeat.
   */
  async whileClosing(filters: readonly string[], close: () => Promise<void>): Promise<void> {
    this.listen(filters);
    const closing = close();
    this.change = closing.catch(() => {});
    await closing;
  }

  private listen(filters: readonly string[]): void {
    for (const filter of filters.filter((one) => !this.subscriptions.has(one))) {
      const callback = (error: Error | null, msg: Msg): void =>
        void (error || this.refuse(filter, msg).catch(() => {}));
      this.subscriptions.set(filter, this.admin.nc.subscribe(filter, { callback }));
    }
  }

  private async refuse(filter: string, msg: Msg): Promise<void> {
    if (!msg.reply || this.isExempt(msg.subject)) return;
    // An `apply` may have opened the stream again, which then stores this message.
    await this.refresh();
    if (this.closed.includes(filter)) msg.respond(streamFull);
  }
}
