// A backup holds what was erased after it was made. So the swarm lists its erasures outside the broker's data, and a
// restore gives the board every order on such a list that it lacks.
import { existsSync, statSync } from "node:fs";
import { appendFile, readFile, truncate } from "node:fs/promises";
import { join } from "node:path";
import {
  destroyKeys,
  type ListedErasure,
  listErasures,
  listedErasure,
  orderOf,
  parseErasures,
  publish,
  type Session,
  StreamLog,
} from "@swarmboard/board";
import { decodeText } from "@swarmboard/config";
import { BoardError, messageOf, sha256 } from "@swarmboard/core";
import type { Manifest } from "./backup-folder.ts";
import { contentKeysIn, erasuresName, isListOfNoLaterBackup } from "./content-keys.ts";

export interface ErasureSources {
  /** Lists of erasures, later backups, or state folders of the same swarm. */
  erasures?: readonly string[] | undefined;
  /** The operator's word that nothing was erased after the backup. */
  noLaterErasures?: boolean | undefined;
}

const advice = [
  'Give --erasures the old .swarmboard folder, a later backup, or what "swarmboard erasures --json" printed.',
  "If nothing has been erased since, say --no-later-erasures.",
].join(" ");

/** Keeps the state folder's list up with the board, until the signal aborts. A board that erases nothing has an empty one. */
export async function recordErasures(admin: Session, stateFolder: string, signal: AbortSignal): Promise<void> {
  const path = listPath(stateFolder, admin.boardId);
  await appendFile(path, "", { mode: 0o600 });
  const text = wholeLines(await readFile(path, "utf8"));
  await truncate(path, Buffer.byteLength(text));
  const known = new Set(parseErasures(text, path).map(({ note }) => sha256(note)));
  for await (const batch of new StreamLog(admin, admin.subjects.verdictStream).follow(admin.subjects.note, 1, signal)) {
    for (const erasure of batch.flatMap((message) => listedErasure(admin, message) ?? [])) {
      if (known.has(sha256(erasure.note))) continue;
      await appendFile(path, `${JSON.stringify(erasure)}\n`, { flush: true });
      known.add(sha256(erasure.note));
    }
  }
}

/** The lists that a restore must apply. Throws unless one of them, or the operator, speaks for the time since the backup. */
export async function findErasureLists(
  stateFolder: string,
  boardId: string,
  backup: Manifest,
  sources: ErasureSources,
): Promise<string[]> {
  const lists = (sources.erasures ?? []).map((given) => {
    const isFolder = existsSync(given) && statSync(given).isDirectory();
    const found = (isFolder ? [listPath(given, boardId), join(contentKeysIn(given), erasuresName)] : [given]).find(
      existsSync,
    );
    if (found) return found;
    throw new BoardError(
      "bad_argument",
      `${given} ${isFolder ? "holds no list of this board's erasures" : "does not exist"}.`,
    );
  });
  for (const list of lists) {
    if (!(await isListOfNoLaterBackup(list, backup))) continue;
    const problem = `${list} is of this backup or an earlier one, so it cannot know of later erasures.`;
    throw new BoardError("bad_argument", `${problem} ${advice}`);
  }
  if (existsSync(listPath(stateFolder, boardId))) lists.push(listPath(stateFolder, boardId));
  if (lists.length > 0 || sources.noLaterErasures) return lists;
  throw new BoardError("bad_argument", `The backup would bring back whatever was erased after it. ${advice}`);
}

export async function readErasureList(path: string, boardId: string): Promise<ListedErasure[]> {
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw new BoardError("bad_argument", `Cannot read ${path}: ${messageOf(cause)}.`, { cause });
  });
  const { text } = decodeText(bytes);
  const erasures = parseErasures(path.endsWith(listPath("", boardId)) ? wholeLines(text) : text, path);
  const other = erasures.find((erasure) => !orderOf({ boardId }, erasure));
  if (other)
    throw new BoardError("bad_argument", `In ${path}, the erasure of ${other.time} is damaged or of another board.`);
  return erasures;
}

/** Destroys the keys at once. Review makes the rulings when it starts. Returns how many orders the board lacked. */
export async function reapplyErasures(admin: Session, erasures: readonly ListedErasure[]): Promise<number> {
  const { subjects } = admin;
  const known = new Set<string>();
  for await (const { note } of listErasures(admin)) known.add(sha256(note));
  const before = known.size;
  for (const erasure of erasures) {
    const order = orderOf(admin, erasure);
    if (!order || known.has(sha256(erasure.note))) continue;
    known.add(sha256(erasure.note));
    await publish(admin, new StreamLog(admin, subjects.verdictStream), [{ subject: subjects.note, data: order.data }]);
    await destroyKeys(admin, order.erases);
  }
  return known.size - before;
}

/** Named after the board, so that an empty list never speaks for another. */
function listPath(stateFolder: string, boardId: string): string {
  return join(stateFolder, `erasures-${boardId}.jsonl`);
}

/** A crash may have cut the last line short. */
function wholeLines(text: string): string {
  return text.slice(0, text.lastIndexOf("\n") + 1);
}
