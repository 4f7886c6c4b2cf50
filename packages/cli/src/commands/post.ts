import { readFile, stat } from "node:fs/promises";
import type { Source } from "@swarmboard/core";
import type { Command } from "commander";
import { dataCommand, many, parseCount, parseSeq } from "../options.ts";
import { locateSource } from "../selecting.ts";
import { plain, print, printJson } from "../terminal.ts";

interface Options {
  swarm?: string;
  json?: boolean;
  topic: string;
  body?: string;
  source?: string[];
  cite?: number[];
  task?: string;
  key?: string;
  expect?: number;
}

const hashedBytesMax = 64 * 1024 * 1024;

export function registerPost(program: Command): void {
  dataCommand(program, "post", "Append an entry as the operator")
    .argument("[text]", "stored as {text}; - reads standard input")
    .requiredOption("--topic <name>", "a topic that swarm.yaml declares")
    .option("--body <json>", "the whole body, in place of the text; - reads standard input")
    .option("--source <url-or-file>", "a page or file that it cites (repeatable)", many(String))
    .option("--cite <entry>", "an entry that it relies on (repeatable)", many(parseSeq))
    .option("--task <name>", "the task that it belongs to (default: a new one; board-wide with --key)")
    .option("--key <name>", "make it the next version of this key")
    .option("--expect <version>", "fail unless the key is at this version", parseCount)
    .action(post);
}

async function post(text: string | undefined, options: Options): Promise<void> {
  const [{ asOperator }, { bodyOf }, { boardOf, ConflictError }] = await Promise.all([
    import("../access.ts"),
    import("../body-input.ts"),
    import("@swarmboard/board"),
  ]);
  const { topic, cite: cites, task, key, expect } = options;
  const body = await bodyOf(text, options.body);
  const sources = await Promise.all((options.source ?? []).map((typed) => sourceOf(typed, options.swarm)));
  const written = await asOperator(options, (connection) => {
    // The warning is printed below, as a sentence.
    if (connection.session.log.level === "info") connection.session.log.level = "error";
    return boardOf(connection).append(topic, body, { sources, cites, task, key, expect });
  }).catch((error: unknown) => {
    if (error instanceof ConflictError)
      error.message += `\nTo replace that version, add --expect ${error.head.version}.`;
    throw error;
  });
  if (written.warning) console.error(plain(`swarmboard: warning: ${written.warning}`));
  if (options.json) printJson(written);
  else
    print(
      plain(
        `#${written.seq} posted to ${written.topic}, ${written.task === null ? "board-wide" : `task ${written.task}`}`,
      ),
    );
}

/**
 * An entry cannot be edited, so a mistyped source is refused. A file's hash is recorded, so that the verifier can
 * tell if it changes. A URI is not fetched here.
 */
export async function sourceOf(typed: string, swarm: string | undefined): Promise<Source> {
  const { BoardError, sha256 } = await import("@swarmboard/core");
  const refuse = (why: string): Error => new BoardError("bad_argument", `--source ${JSON.stringify(typed)}: ${why}`);
  const { uri, path } = await locateSource(typed, swarm);
  if (path === undefined) {
    const isMistyped = /^https?:/i.test(uri) ? !URL.canParse(uri) : /^(localhost|[\w-]+\.[\w.-]+):\d/.test(uri);
    if (isMistyped) throw refuse("this is not a whole URL, such as https://example.com/page.");
    return { uri };
  }
  const found = await stat(path).catch(() => undefined);
  if (!found) throw refuse(`there is no file ${path}. A URL starts with https://.`);
  if (!found.isFile()) throw refuse(`${path} is not a file.`);
  return found.size <= hashedBytesMax ? { uri, hash: sha256(await readFile(path)) } : { uri };
}
