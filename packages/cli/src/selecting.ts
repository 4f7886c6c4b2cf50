import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Selector } from "@swarmboard/core";
import { type Command, InvalidArgumentError } from "commander";
import { hashAdvice, many, parseHash, parseSeq } from "./options.ts";

export type SelectorOptions = Omit<Selector, "seqs"> & { swarm?: string | undefined };

/** The one way to choose entries, for reading them and for ruling on them. */
export function withSelector(command: Command): Command {
  return command
    .argument("[entries...]", "entry numbers, such as 42", many(parseSeq))
    .optionsGroup("Selector (every part given must match):")
    .option("--topic <name>", "on this topic")
    .option("--task <name>", "in this task")
    .option("--writer <name>", "written or submitted by this identity")
    .option("--source <url-or-file>", "citing this page or file")
    .option("--host <host>", "citing a page on this host", parseHost)
    .option("--template <hash>", "made with this prompt template (8 digits or more)", parseHash)
    .option("--model <name>", "made with this model")
    .option("--from <entry>", "from this entry on", parseSeq)
    .option("--to <entry>", "up to this entry", parseSeq)
    .optionsGroup("Options:");
}

function parseHost(text: string): string {
  if (!/[/*]/.test(text) && URL.canParse(`http://${text}`)) return text;
  throw new InvalidArgumentError("Expected one host, such as example.com. For one page, use --source.");
}

/** A ruling is never on the whole board by default. */
export async function targetsOf(seqs: number[], options: SelectorOptions): Promise<Selector> {
  const selector = await selectorOf(seqs, options);
  if (Object.values(selector).some((part) => part !== undefined)) return selector;
  const { BoardError } = await import("@swarmboard/core");
  throw new BoardError("bad_argument", `Name an entry, or give a selector such as --task. ${hashAdvice}`);
}

export async function selectorOf(seqs: number[], options: SelectorOptions): Promise<Selector> {
  const { BoardError, describeIssues, selectorSchema } = await import("@swarmboard/core");
  const { topic, task, writer, host, template, model, from, to } = options;
  if (from !== undefined && to !== undefined && from > to)
    throw new BoardError("bad_argument", `--from ${from} is after --to ${to}.`);
  const source = options.source === undefined ? undefined : (await locateSource(options.source, options.swarm)).uri;
  const parsed = selectorSchema.safeParse({
    seqs: seqs.length > 0 ? seqs : undefined,
    topic,
    task,
    writer,
    source,
    host,
    template,
    model,
    from,
    to,
  });
  if (parsed.success) return parsed.data;
  throw new BoardError("bad_argument", `--${describeIssues(parsed.error)}.`);
}

/** A typed URL or path as the URI to cite. A path is sought from here, then from the swarm's folder. */
export async function locateSource(
  typed: string,
  swarm: string | undefined,
): Promise<{ uri: string; path: string | undefined }> {
  if (/^[a-z][a-z0-9+.-]+:/i.test(typed) && !existsSync(typed)) return { uri: typed, path: undefined };
  const { findSwarmFile } = await import("@swarmboard/config");
  const { toSourceUri } = await import("@swarmboard/sources");
  const baseFolder = dirname(findSwarmFile(swarm));
  const path = [resolve(typed), resolve(baseFolder, typed)].find(existsSync) ?? resolve(typed);
  return { uri: toSourceUri(path, { cwd: process.cwd(), baseFolder }), path };
}
