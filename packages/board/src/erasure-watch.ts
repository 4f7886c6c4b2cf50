import { isErasable } from "@swarmboard/core";
import type { Connection } from "./connection.ts";
import { Bell, pause } from "./waiting.ts";

/** The feed is not durable, so the watcher also looks by itself this often. */
const lookEveryMs = 10_000;
const lookGapMs = 250;

/** For a service that keeps content in memory: calls `forget` soon after each erasure, busy or idle, until `signal`. */
export async function watchErasures(connection: Connection, signal: AbortSignal, forget: () => void): Promise<void> {
  const { log, session } = connection;
  const bell = new Bell();
  const stopListening = connection.onErased(forget);
  let stopRinging: (() => void) | undefined;
  for (; !signal.aborted && !session.nc.isClosed(); await bell.wait(lookEveryMs, signal)) {
    if (!isErasable(connection.charter)) continue;
    stopRinging ??= log.onStored(session.subjects.standing, bell.ring);
    // The service's own work reports an outage.
    await connection.sync().catch(() => {});
    await pause(lookGapMs, signal);
  }
  stopListening();
  stopRinging?.();
}
