import { setImmediate } from "node:timers/promises";
import type { Connection } from "./connection.ts";
import type { Delivery } from "./pull.ts";

/** After this long without an answer from the broker, the absence of announcements is not relied on. */
const checkAgeMsMax = 200;

interface Check {
  startedAtMs: number;
  /** Announcements and reconnections until then. */
  events: number;
}

/**
 * Saves a busy replica the request for new rulings before each run.
 *
 * A single broker announces a ruling before it acknowledges it, and sends announcements and deliveries through one
 * queue. So when a delivery arrives on an unbroken connection, every ruling that was acknowledged before it was sent
 * has been announced. The answer to a request would be no fresher: it too takes one trip to arrive.
 */
export class RulingWatch {
  private readonly connection: Connection;
  private announcements = 0;
  private last: Check | undefined;
  private isRenewing = false;

  /** It listens for as long as the connection is open. */
  constructor(connection: Connection) {
    this.connection = connection;
    connection.log.onStored(connection.session.subjects.standingAndCharter, () => void this.announcements++);
  }

  /** Brings the connection's rulings up to all that were acknowledged before the broker's last message was sent. */
  async syncFor({ wasBuffered }: Delivery): Promise<void> {
    const { session, log } = this.connection;
    if (wasBuffered || log.mayBeStale || session.nc.info?.cluster) return this.connection.sync();
    // Announcements may be waiting in the socket, behind the delivery.
    await setImmediate();
    const ageMs = this.last?.events === this.events ? performance.now() - this.last.startedAtMs : Infinity;
    if (ageMs > checkAgeMsMax || !session.isConnected) return this.check();
    if (ageMs > checkAgeMsMax / 2) void this.renew();
  }

  private get events(): number {
    return this.announcements + this.connection.session.reconnections;
  }

  private async check(): Promise<void> {
    const check = { startedAtMs: performance.now(), events: this.events };
    await this.connection.sync();
    this.last = check;
  }

  /** Ahead of need, so that no run waits for it. If it fails, the next run checks for itself. */
  private async renew(): Promise<void> {
    if (this.isRenewing) return;
    this.isRenewing = true;
    await this.check().catch(() => {
      this.last = undefined;
    });
    this.isRenewing = false;
  }
}

/** For `Connection.extension`. */
export function watchRulings(connection: Connection): RulingWatch {
  return new RulingWatch(connection);
}
