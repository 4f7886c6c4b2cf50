import { randomUUID } from "node:crypto";
import type { Session } from "./session.ts";

export const presenceIntervalMs = 2000;

/**
 * Tells the review service, until the signal aborts, that this replica is alive. Nothing is stored.
 * The message is the replica's id, and then, if there is a `status`, a line of JSON.
 */
export function announcePresence(session: Session, signal: AbortSignal, status?: () => object): void {
  const replica = randomUUID();
  const announce = (): void => {
    if (signal.aborted || session.nc.isClosed()) clearInterval(timer);
    else if (session.isConnected) {
      const message = status ? `${replica}\n${JSON.stringify(status())}` : replica;
      session.nc.publish(session.subjects.presence(session.identity), message);
    }
  };
  const timer = setInterval(announce, presenceIntervalMs).unref();
  announce();
}

/** Never throws. The status is whatever the sender wrote, so check it against a schema. */
export function readPresence(message: string): { replica: string; status: unknown } {
  const [id = "", json = "null"] = message.split("\n", 2);
  const replica = id.slice(0, 64);
  try {
    return { replica, status: JSON.parse(json) };
  } catch {
    return { replica, status: null };
  }
}
