// A process that crashes cannot send its error any more. Where no `swarmboard up` watches it, as in a container,
// it writes the error to SWARMBOARD_CRASH_FILE, and its next start reports it.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { reportCrash, type Session } from "@swarmboard/board";
import { messageOf } from "@swarmboard/core";

export function recordCrash(error: unknown): void {
  const path = process.env.SWARMBOARD_CRASH_FILE;
  try {
    if (path) writeFileSync(path, messageOf(error), { mode: 0o600 });
  } catch {
    // The original error matters more than a failure to record it.
  }
}

/** Reports the crash of the previous start, if there was one, and records an uncaught exception from now on. */
export function reportLastCrash(session: Session): void {
  const path = process.env.SWARMBOARD_CRASH_FILE;
  if (!path) return;
  process.off("uncaughtExceptionMonitor", recordCrash).on("uncaughtExceptionMonitor", recordCrash);
  if (!existsSync(path)) return;
  reportCrash(session, readFileSync(path, "utf8"));
  rmSync(path, { force: true });
}
