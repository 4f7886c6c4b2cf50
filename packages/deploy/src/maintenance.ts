// The only part of provisioning that keeps running. It holds the admin's key, and does what no other service may:
// it gives review room on a full stream, keeps each writer to its share of the state stream, reports the disk,
// lists erasures for a restore, and tells clients that do not encrypt why an erasable board refuses them.
import { statfs } from "node:fs/promises";
import {
  blockedWriters,
  type DiskUse,
  isOnReserve,
  pause,
  plainTextRefusal,
  type Session,
  StreamLog,
} from "@swarmboard/board";
import { builtIn, limits, messageOf } from "@swarmboard/core";
import { z } from "zod";
import { recordErasures } from "./later-erasures.ts";
import { lockChanges } from "./locks.ts";
import { RefusalReplies } from "./refusal-replies.ts";
import { blockWriters, clearState, findHeavyWriters, stateShareBytes } from "./state-shares.ts";
import { openReserve } from "./streams.ts";

export interface MaintenanceOptions {
  /** Where the lock is that it shares with `apply`. */
  stateFolder: string;
  /** The brokers' data folders, as far as it can see them. */
  dataFolders: readonly string[];
  signal: AbortSignal;
  report(message: string): void;
}

const lookEveryMs = 500;
const retryAfterMs = 5000;
/** Less than a request's timeout, after which review asks again. */
const lockWaitMs = 4000;
const reserveRequest = z.object({
  stream: z.string(),
  bytes: z
    .int()
    .positive()
    .max(2 * limits.messageBytesMax),
});

/** Resolves when the signal aborts, or the broker has closed the session for good. */
export async function serveMaintenance(admin: Session, options: MaintenanceOptions): Promise<void> {
  const { subjects, nc } = admin;
  const answer = (method: "disk" | "reserve", reply: (request: string) => Promise<unknown>): void => {
    const subscription = nc.subscribe(subjects.maintenance(method), {
      callback(error, msg) {
        if (error) return;
        reply(msg.string())
          .then((value) => msg.respond(JSON.stringify(value ?? null)))
          .catch((failure: unknown) => options.signal.aborted || options.report(`${method}: ${messageOf(failure)}`));
      },
    });
    options.signal.addEventListener("abort", () => subscription.unsubscribe(), { once: true });
  };
  const boardReplies = new RefusalReplies(
    admin,
    subjects.boardStream,
    (config) => (isOnReserve(config) ? [subjects.entry({})] : []),
    (subject) => subjects.parseEntry(subject)?.writer === builtIn.review,
  );
  const refusals = nc.subscribe(subjects.refused(">"), {
    callback: (error, msg) => void (error || msg.respond(JSON.stringify({ error: plainTextRefusal }))),
  });
  options.signal.addEventListener("abort", () => refusals.unsubscribe(), { once: true });
  answer("disk", () => fullestDisk(options.dataFolders).catch(() => undefined));
  answer("reserve", async (request) => {
    const { stream, bytes } = reserveRequest.parse(JSON.parse(request));
    if (stream !== subjects.boardStream && stream !== subjects.verdictStream) return false;
    const unlock = await lockChanges(options.stateFolder, AbortSignal.timeout(lockWaitMs));
    const hasRoom = await openReserve(admin, stream, bytes, "review").finally(unlock);
    await boardReplies.refresh();
    return hasRoom;
  });
  await Promise.all([watchStreams(admin, boardReplies, options), keepErasureList(admin, options)]);
}

async function keepErasureList(admin: Session, { stateFolder, signal, report }: MaintenanceOptions): Promise<void> {
  const keys = new StreamLog(admin, admin.subjects.keyStream);
  const isOver = (): boolean => signal.aborted || admin.nc.isClosed();
  for (let lastProblem = ""; !isOver(); await pause(lookEveryMs, signal)) {
    // Only an erasable board has the stream. Other services report an outage of the broker.
    if (!(await keys.info().catch(() => undefined))) continue;
    await recordErasures(admin, stateFolder, signal).catch((error: unknown) => {
      if (!isOver() && messageOf(error) !== lastProblem) report(`erasures are not listed: ${messageOf(error)}`);
      lastProblem = messageOf(error);
    });
  }
}

async function watchStreams(
  admin: Session,
  boardReplies: RefusalReplies,
  { stateFolder, signal, report }: MaintenanceOptions,
): Promise<void> {
  const log = new StreamLog(admin, admin.subjects.stateStream);
  const filtersOf = (writers: Iterable<string>): string[] =>
    [...writers].flatMap((writer) => [admin.subjects.parked(writer), admin.subjects.template(writer)]);
  const stateReplies = new RefusalReplies(admin, log.stream, (config) => filtersOf(blockedWriters(config)));
  // Measuring the shares reads the whole stream, so it waits until the stream has grown.
  let measuredAtBytes = 0;
  for (; !signal.aborted && !admin.nc.isClosed(); await pause(lookEveryMs, signal)) {
    // Other services report an outage of the broker.
    await Promise.allSettled([boardReplies.refresh(), stateReplies.refresh()]);
    const bytes = (await log.info().catch(() => undefined))?.state.bytes ?? measuredAtBytes;
    measuredAtBytes = Math.min(measuredAtBytes, bytes);
    if (bytes <= stateShareBytes || bytes < measuredAtBytes + stateShareBytes / 4) continue;
    try {
      const heavy = await findHeavyWriters(admin);
      if (heavy.size > 0) {
        const unlock = await lockChanges(stateFolder, signal);
        await stateReplies.whileClosing(filtersOf(heavy.keys()), () => blockWriters(admin, heavy)).finally(unlock);
      }
      for (const writer of heavy.keys()) {
        const count = await clearState(admin, writer, "junk");
        report(`"${writer}" passed its share of the state stream and is refused there; ${count} junk messages removed`);
      }
      measuredAtBytes = bytes;
    } catch (error) {
      if (!signal.aborted) report(`the state stream was not checked: ${messageOf(error)}`);
      await pause(retryAfterMs, signal);
    }
  }
}

export async function diskUseOf(folder: string): Promise<DiskUse> {
  const { bavail, blocks, bsize } = await statfs(folder);
  return { freeBytes: bavail * bsize, totalBytes: blocks * bsize };
}

async function fullestDisk(folders: readonly string[]): Promise<DiskUse | undefined> {
  return (await Promise.all(folders.map(diskUseOf))).sort((a, b) => a.freeBytes - b.freeBytes)[0];
}
