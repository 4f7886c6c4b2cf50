import { pause } from "@swarmboard/board";
import { messageOf } from "@swarmboard/core";
import { Database, isDiskProblem } from "./database.ts";
import type { Module } from "./module.ts";
import { Projection, type ProjectionSource } from "./projection.ts";

export interface ProjectionOptions {
  /** Where the file is kept. Without one, the projection is folded anew at each start. */
  folder: string | undefined;
  modules: readonly Module[];
  signal: AbortSignal;
}

/**
 * Runs the tasks that `start` returns on a projection, until `signal` aborts or one of them fails. If the file turns
 * out to be damaged, of another version or ahead of its log, they are told to stop, the file is removed, and they are
 * started again on a new one. If the disk cannot hold the file, the new one is in memory.
 */
export async function withProjection(
  source: ProjectionSource,
  { folder, modules, signal }: ProjectionOptions,
  start: (projection: Projection, stopping: AbortSignal) => Promise<void>[],
): Promise<void> {
  const { log } = source.session;
  const warnOfRebuild = (cause: unknown): void => log.warn(`rebuilding the projection: ${messageOf(cause)}`);
  let canUseDisk = true;
  const giveUpDisk = (cause: unknown): void => {
    log.error(`the projection cannot be kept on disk, and is in memory until the next start: ${messageOf(cause)}`);
    canUseDisk = false;
  };
  const open = (): Database => {
    try {
      if (canUseDisk) return folder ? Database.open(folder, warnOfRebuild) : Database.temporary();
    } catch (error) {
      giveUpDisk(error);
    }
    return Database.temporary(true);
  };
  while (!signal.aborted) {
    const db = open();
    try {
      const crash = new AbortController();
      const stopping = AbortSignal.any([signal, db.failed, crash.signal]);
      const projection = db.guard(() => new Projection(db, source, modules, stopping));
      await Promise.all(start(projection, stopping).map((task) => task.catch((error: unknown) => crash.abort(error))));
      crash.signal.throwIfAborted();
      await projection.exclusively(async () => projection.commit());
      return db.close();
    } catch (error) {
      if (!db.failed.aborted) {
        db.close();
        throw error;
      }
    }
    if (isDiskProblem(db.failed.reason)) giveUpDisk(db.failed.reason);
    else warnOfRebuild(db.failed.reason);
    db.remove();
    // A new file that fails will likely fail again.
    if (db.isNew) await pause(1000, signal);
  }
}
