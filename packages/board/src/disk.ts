import { z } from "zod";
import type { Session } from "./session.ts";

const diskSchema = z.object({ freeBytes: z.number(), totalBytes: z.number() });

/** The disk that holds the broker's data. */
export type DiskUse = z.infer<typeof diskSchema>;

const answerMsMax = 1000;
const mebibyte = 1024 ** 2;

/** Low is under a tenth of the disk, or under 2 GiB if that is less. Full is under a hundredth, or under 8 MiB. */
export function diskLevel({ freeBytes, totalBytes }: DiskUse): "ok" | "low" | "full" {
  if (freeBytes < Math.min(totalBytes / 100, 8 * mebibyte)) return "full";
  return freeBytes < Math.min(totalBytes / 10, 2048 * mebibyte) ? "low" : "ok";
}

export const fullDiskMessage = "The broker's disk is full, and writes stop until it has room.";

/** Asks the maintenance service. Undefined if none answers, or if it cannot see the disk. */
export async function readDisk({ nc, subjects }: Session): Promise<DiskUse | undefined> {
  const asked = nc.request(subjects.maintenance("disk"), "", { timeout: answerMsMax });
  return asked.then((reply) => diskSchema.parse(reply.json())).catch(() => undefined);
}

export async function isDiskFull(session: Session): Promise<boolean> {
  const disk = await readDisk(session);
  return disk !== undefined && diskLevel(disk) === "full";
}
