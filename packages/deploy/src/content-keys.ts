// The part of a backup without which an erasable board's content cannot be read. It is a folder of its own, so that
// it can be kept apart from the data and replaced by each later backup's: those keys open every older backup too,
// except for what has been erased since.
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { listErasures, type Session } from "@swarmboard/board";
import { BoardError, messageOf } from "@swarmboard/core";
import { z } from "zod";
import { hashFile, type Manifest, streamSchema } from "./backup-folder.ts";
import { writePrivately } from "./keyring.ts";
import { type Snapshot, saveSnapshot } from "./snapshot.ts";

export const contentKeysName = "content-keys";
export const erasuresName = "erasures.jsonl";
const manifestName = "content-keys.json";
const snapshotName = "keys.snapshot";
export const contentKeyFiles = [manifestName, snapshotName, erasuresName, ".gitignore"];

const manifestSchema = z.object({
  boardId: z.string(),
  /** Just before the time of their backup. */
  time: z.string().optional(),
  /** The SHA-256 of each. */
  files: z.object({ [snapshotName]: z.string(), [erasuresName]: z.string() }),
  stream: streamSchema,
});

export interface ContentKeys {
  snapshot: Snapshot;
  path: string;
}

/** Call it after the other snapshots, so that it has the key of all that they hold. Returns the last key's position. */
export async function saveContentKeys(admin: Session, folder: string): Promise<number> {
  await writePrivately(join(folder, ".gitignore"), "*\n");
  const { config, state } = await saveSnapshot(admin, admin.subjects.keyStream, join(folder, snapshotName));
  // After the keys, so that it explains every one that is missing.
  async function* lines(): AsyncGenerator<string> {
    for await (const erasure of listErasures(admin)) yield `${JSON.stringify(erasure)}\n`;
  }
  await writeFile(join(folder, erasuresName), lines(), { mode: 0o600 });
  const files = {
    [snapshotName]: await hashFile(join(folder, snapshotName)),
    [erasuresName]: await hashFile(join(folder, erasuresName)),
  };
  const manifest = { boardId: admin.boardId, time: new Date().toISOString(), files, stream: { config, state } };
  await writePrivately(join(folder, manifestName), `${JSON.stringify(manifest, null, 2)}\n`);
  return state.last_seq;
}

/** A whole backup stands for the content keys in it. */
export function contentKeysIn(folder: string): string {
  return existsSync(join(folder, manifestName)) ? folder : join(folder, contentKeysName);
}

/** Whether the list is among the content keys of this backup or an earlier one, and so knows of no later erasure. */
export async function isListOfNoLaterBackup(list: string, { keysThrough = 0, time }: Manifest): Promise<boolean> {
  if (basename(list) !== erasuresName || !existsSync(join(dirname(list), manifestName))) return false;
  const other = await readManifest(dirname(list)).catch((cause: unknown) => {
    throw new BoardError("bad_argument", `${dirname(list)} is damaged (${messageOf(cause)}).`, { cause });
  });
  const through = other.stream.state.last_seq;
  // An erasure adds no key, so a later backup's keys may reach no further.
  return through < keysThrough || (through === keysThrough && (other.time ?? "") <= time);
}

/** Checks that they are whole, of this board, and stored at least as far as `position`. */
export async function readContentKeys(folder: string, boardId: string, position: number): Promise<ContentKeys> {
  const fail = (why: string): BoardError =>
    new BoardError(
      "bad_argument",
      `The backup needs its content keys, and ${folder} ${why}. Name this backup's, or a later one's, with --content-keys.`,
    );
  const manifest = await readManifest(folder).catch((error: unknown) => {
    throw fail(existsSync(join(folder, manifestName)) ? `is damaged (${messageOf(error)})` : "has none");
  });
  if (manifest.boardId !== boardId) throw fail("has those of another board");
  if (manifest.stream.state.last_seq < position) throw fail("has those of an earlier backup");
  for (const [name, hash] of Object.entries(manifest.files)) {
    if ((await hashFile(join(folder, name)).catch(() => "")) !== hash) throw fail(`has lost or damaged ${name}`);
  }
  return { snapshot: manifest.stream as unknown as Snapshot, path: join(folder, snapshotName) };
}

async function readManifest(folder: string): Promise<z.infer<typeof manifestSchema>> {
  return manifestSchema.parse(JSON.parse(await readFile(join(folder, manifestName), "utf8")));
}
