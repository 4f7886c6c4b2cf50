import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { BoardError, messageOf } from "@swarmboard/core";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { withConsensus } from "./consensus.ts";
import { findMistakes, type Mistake } from "./consistency.ts";
import { type Swarm, swarmSchema } from "./schema.ts";

export const swarmFileName = "swarm.yaml";

/** `where` is the file or its folder. Without it: `SWARMBOARD_SWARM`, or the nearest file from here upwards. */
export function findSwarmFile(where: string | undefined = process.env.SWARMBOARD_SWARM): string {
  if (where) {
    const path = resolve(where);
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, swarmFileName) : path;
  }
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(join(folder, swarmFileName))) return join(folder, swarmFileName);
    if (folder === dirname(folder)) break;
  }
  const advice = 'Make one with "swarmboard init DIR", or name one with --swarm.';
  throw new BoardError("bad_config", `There is no ${swarmFileName} in ${process.cwd()} or above it. ${advice}`);
}

export async function loadSwarm(where?: string): Promise<Swarm> {
  const path = findSwarmFile(where);
  let bytes: Buffer;
  try {
    bytes = await readFile(path);
  } catch (cause) {
    throw new BoardError("bad_config", `Cannot read the swarm: ${messageOf(cause)}.`, { cause });
  }
  return parseSwarm(decodeText(bytes, path), path);
}

/** Throws one error that lists every mistake as `path:line: what is wrong`. */
export function parseSwarm(text: string, path: string): Swarm {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, stringKeys: true, merge: true });
  const fail = (problems: { offset: number; message: string }[]): BoardError => {
    const lines = problems.map(({ offset, message }) => `${path}:${lineCounter.linePos(offset).line}: ${message}`);
    return new BoardError("bad_config", lines.join("\n"));
  };
  const [syntax] = document.errors;
  if (syntax) {
    // After a key with no value, the parser places the next key at the end of that line.
    const skipped = syntax.code === "DUPLICATE_KEY" ? /^(\s|#.*)*/.exec(text.slice(syntax.pos[0]))?.[0].length : 0;
    throw fail([{ offset: syntax.pos[0] + (skipped ?? 0), message: syntax.message }]);
  }
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    const alias = messageOf(error).split(": ").at(-1);
    const message = `${messageOf(error)}. Put quotes around text that starts with *.`;
    throw fail([{ offset: Math.max(0, text.indexOf(`*${alias}`)), message }]);
  }
  const parsed = swarmSchema.transform(withConsensus).safeParse(data, { reportInput: true });
  const mistakes = parsed.success ? findMistakes(parsed.data) : parsed.error.issues.flatMap(mistakesOf);
  if (parsed.success && mistakes.length === 0) return { ...parsed.data, path, folder: dirname(path) };
  const located = mistakes.map(({ path: at, message }) => ({
    offset: locate(document, at),
    message: at.length > 0 ? `${at.filter((step) => typeof step === "string").join(".")}: ${message}` : message,
  }));
  throw fail(located.sort((a, b) => a.offset - b.offset));
}

function mistakesOf(issue: z.core.$ZodIssue): Mistake[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ path: [...issue.path, key], message: "There is no such setting." }));
  }
  return [{ path: issue.path, message: issue.input === undefined ? "This setting is required." : issue.message }];
}

/** The offset of the deepest part of `path` that the document has. */
function locate(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    const found: unknown = isSeq(node) && typeof step === "number" ? node.items[step] : pair?.key;
    if (!isNode(found)) break;
    offset = found.range?.[0] ?? offset;
    node = pair ? pair.value : found;
  }
  return offset;
}

/** UTF-8, or UTF-16 with a byte order mark, as Windows tools save it. */
function decodeText(bytes: Buffer, path: string): string {
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    const line = new TextDecoder(encoding).decode(bytes).split("\uFFFD")[0]?.split("\n").length;
    throw new BoardError("bad_config", `${path}:${line}: This is not UTF-8. Save the file as UTF-8.`);
  }
}
