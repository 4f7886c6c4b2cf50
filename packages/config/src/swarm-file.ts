import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { BoardError, messageOf } from "@swarmboard/core";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { restoreText } from "./as-written.ts";
import { withConsensus } from "./consensus.ts";
import { findMistakes, type Mistake } from "./consistency.ts";
import { explainIssue, explainSyntax, findLookalike, type Located } from "./error-messages.ts";
import { type Swarm, swarmSchema } from "./schema.ts";
import { decodeText } from "./text-file.ts";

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
  const advice = existsSync("swarm.yml")
    ? "Rename swarm.yml, or name it with --swarm."
    : 'Make one with "swarmboard init DIR", or name one with --swarm.';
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
  const { text, badLine } = decodeText(bytes);
  if (badLine) throw new BoardError("bad_config", `${path}:${badLine}: This is not UTF-8. Save the file as UTF-8.`);
  return parseSwarm(text.replace(/\r\n?/g, "\n"), path);
}

/** Throws one error that lists every mistake as `path:line: what is wrong`. */
export function parseSwarm(text: string, path: string): Swarm {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, stringKeys: true, merge: true });
  const fail = (problems: Located[]): BoardError => {
    const lines = problems.map(({ offset, message }) => `${path}:${lineCounter.linePos(offset).line}: ${message}`);
    return new BoardError("bad_config", lines.join("\n"));
  };
  const [syntax] = document.errors;
  if (syntax) throw fail([explainSyntax(syntax, document, text)]);
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    const alias = messageOf(error).split(": ").at(-1);
    const message = `${messageOf(error)}. Put quotes around text that starts with *.`;
    throw fail([{ offset: Math.max(0, text.indexOf(`*${alias}`)), message }]);
  }
  const parse = () => swarmSchema.transform(withConsensus).safeParse(data, { reportInput: true, error: explainIssue });
  let parsed = parse();
  if (!parsed.success && restoreText(data, document, parsed.error.issues)) parsed = parse();
  const mistakes = parsed.success ? findMistakes(parsed.data) : parsed.error.issues.flatMap(mistakesOf);
  if (parsed.success && mistakes.length === 0) return { ...parsed.data, path, folder: dirname(path) };
  const located = mistakes.map(({ path: at, message }) => {
    const offset = locate(document, at);
    const setting = at.filter((step) => typeof step === "string").join(".");
    return findLookalike(text, offset) ?? { offset, message: setting ? `${setting}: ${message}` : message };
  });
  throw fail(located.sort((a, b) => a.offset - b.offset));
}

function mistakesOf(issue: z.core.$ZodIssue): Mistake[] {
  const { path, message } = issue;
  if (issue.code === "unrecognized_keys") return issue.keys.map((key) => ({ path: [...path, key], message }));
  return [{ path, message: issue.input === undefined ? "This setting is required." : message }];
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
