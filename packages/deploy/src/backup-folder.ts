// What a backup holds. The manifest is written last, so a folder without one is a backup that did not finish.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { BoardError, describeIssues, messageOf } from "@swarmboard/core";
import { z } from "zod";

export const manifestName = "backup.json";

/** In the order of their snapshots. */
export const streamRoles = ["state", "verdict", "evidence", "board"] as const;
export type StreamRole = (typeof streamRoles)[number];

export const streamSchema = z.object({
  config: z.looseObject({ name: z.string() }),
  state: z.looseObject({ last_seq: z.int() }),
});

const manifestSchema = z.object({
  /** 2 is an erasable board's, which the first release must refuse. */
  format: z.literal([1, 2]),
  /** For an erasable board: how far the key stream had got. Its content keys must reach that far. */
  keysThrough: z.int().optional(),
  board: z.string(),
  time: z.string(),
  /** Each file's SHA-256. */
  files: z.record(z.string().regex(/^(keys\/)?[^./\\][^/\\]*$/), z.string()),
  streams: z.record(z.enum(streamRoles), streamSchema),
  /** Each queue, set to start after the last trigger before which all were done. */
  consumers: z.array(z.object({ stream: z.string(), config: z.looseObject({ durable_name: z.string() }) })),
  /** Notes and templates that came after their stream's snapshot, and that the board's may name. In base64. */
  late: z.array(z.object({ role: z.enum(streamRoles), subject: z.string(), data: z.string() })),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function snapshotName(role: StreamRole): string {
  return `${role}.snapshot`;
}

export async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** Checks every file against the manifest. */
export async function readBackup(folder: string): Promise<Manifest> {
  const fail = (why: string): BoardError => new BoardError("bad_argument", `${folder} is not a whole backup: ${why}.`);
  const parsed = await readFile(join(folder, manifestName), "utf8")
    .then((text) => manifestSchema.safeParse(JSON.parse(text)))
    .catch((error: unknown) => {
      throw fail(`${manifestName} cannot be read (${messageOf(error)})`);
    });
  if (!parsed.success) throw fail(`in ${manifestName}, ${describeIssues(parsed.error)}`);
  const { files } = parsed.data;
  for (const name of new Set([...streamRoles.map(snapshotName), ...Object.keys(files)])) {
    const hash = await hashFile(join(folder, name)).catch(() => undefined);
    if (!hash || hash !== files[name]) throw fail(`${name} is ${hash ? "damaged" : "missing"}`);
  }
  return parsed.data;
}
