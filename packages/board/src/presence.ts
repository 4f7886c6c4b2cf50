import { randomUUID } from "node:crypto";
import type { Session } from "./session.ts";

export const presenceIntervalMs = 2000;

/** Tells the review service, until the signal aborts, that this replica is alive. Nothing is stored. */
export function announcePresence(session: Session, signal: AbortSignal): void {
  const replica = randomUUID();
  const announce = (): void => {
    if (signal.aborted || session.nc.isClosed()) clearInterval(timer);
    else if (session.isConnected) session.nc.publish(session.subjects.presence(session.identity), replica);
  };
  const timer = setInterval(announce, presenceIntervalMs).unref();
  announce();
}
