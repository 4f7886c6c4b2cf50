import { pause, quotaWarning, readQuotas, type Session } from "@swarmboard/board";

const lookEveryMs = 2000;
const repeatEveryMs = 60_000;

/** Logs a warning when a stream nears its quota, and again each minute until it has room. */
export async function watchQuotas(session: Session, signal: AbortSignal): Promise<void> {
  const warnedAtMs = new Map<string, number>();
  for (; !signal.aborted && !session.nc.isClosed(); await pause(lookEveryMs, signal)) {
    // The projection reports outages.
    for (const use of await readQuotas(session).catch(() => [])) {
      const { nearlyFull, ...fields } = use;
      if (!nearlyFull) {
        if (warnedAtMs.delete(use.stream)) session.log.info(fields, `the ${use.stream} stream has room again`);
      } else if (Date.now() - (warnedAtMs.get(use.stream) ?? 0) >= repeatEveryMs) {
        warnedAtMs.set(use.stream, Date.now());
        session.log.warn(fields, quotaWarning(use));
      }
    }
  }
}
