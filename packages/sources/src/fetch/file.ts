import { constants, type Stats } from "node:fs";
import { type FileHandle, lstat, open, readlink, realpath, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { errorCode, errorMessage, SourceError } from "../source.ts";
import { sourceTooLarge } from "../too-large.ts";
import { isInside } from "./uri.ts";

/** Reads a regular file whose real path lies in one of `folders`. A path outside them gets the same refusal
 *  whether or not it exists. */
export async function readSourceFile(path: string, folders: string[] | "any", bytesMax: number): Promise<Uint8Array> {
  const roots = folders === "any" ? folders : await Promise.all(folders.map((f) => realpath(f).catch(() => f)));
  const permitted = (real: string): boolean => roots === "any" || roots.some((root) => isInside(root, real));
  try {
    const real = await realpath(path).catch(async (error: unknown) => {
      const ancestor = await nearestExisting(path);
      const inPlace = ancestor !== undefined && (permitted(ancestor) || (await isInMissingFolder(path, folders)));
      throw folders === "any" || inPlace ? error : refusal(path);
    });
    if (!permitted(real)) throw refusal(path);
    // Opening a device can have effects, so look first.
    requireRegular(await stat(real), path, bytesMax);
    const file = await open(real, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    try {
      // A folder on the way may have been swapped for a link since the check, so ask what was really opened.
      if (!permitted(await readlink(`/proc/self/fd/${file.fd}`).catch(() => realpath(real)))) throw refusal(path);
      requireRegular(await file.stat(), path, bytesMax);
      return await readBounded(file, bytesMax);
    } finally {
      await file.close();
    }
  } catch (error) {
    throw error instanceof SourceError ? error : fileError(error, path);
  }
}

/** The real path of the closest ancestor that exists, or nothing if the way ends in a broken link. */
async function nearestExisting(path: string): Promise<string | undefined> {
  for (let at = path; at !== dirname(at); at = dirname(at)) {
    if (await lstat(at).catch(() => undefined)) return realpath(at).catch(() => undefined);
  }
  return "/";
}

async function isInMissingFolder(path: string, folders: string[] | "any"): Promise<boolean> {
  for (const folder of folders === "any" ? [] : folders) {
    if (isInside(folder, path) && !(await stat(folder).catch(() => undefined))) return true;
  }
  return false;
}

function requireRegular(stats: Stats, path: string, bytesMax: number): void {
  if (!stats.isFile()) {
    const kind = stats.isDirectory() ? "folder" : stats.isFIFO() ? "named pipe" : "device or socket";
    throw new SourceError("not_a_file", `${path} is a ${kind}. Cite a regular file.`);
  }
  if (stats.size > bytesMax) throw sourceTooLarge(bytesMax);
}

/** Counts as it reads, since a file can grow after its size was taken. */
async function readBounded(file: FileHandle, bytesMax: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  for await (const chunk of file.createReadStream({ end: bytesMax, autoClose: false })) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  if (bytes.length > bytesMax) throw sourceTooLarge(bytesMax);
  return bytes;
}

function refusal(path: string): SourceError {
  return new SourceError(
    "folder_not_permitted",
    `${path} is outside the permitted folders, or is a link that does not end inside them. ` +
      "Move the file into one, or add its folder to verifier.sources.folders in swarm.yaml.",
  );
}

function fileError(error: unknown, path: string): SourceError {
  const code = errorCode(error);
  if (["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ELOOP"].includes(code)) {
    return new SourceError("not_found", `There is no file at ${path}.`);
  }
  if (code === "EACCES" || code === "EPERM") {
    return new SourceError("access_denied", `This process has no permission to read ${path}.`);
  }
  return new SourceError("unreadable", `Reading ${path} failed: ${errorMessage(error)}.`, { retryable: true });
}
