import { buffer } from "node:stream/consumers";
import type { Swarm } from "@swarmboard/config";
import type {
  ParseResult,
  SourceDocument,
  SourceFailure,
  SourcePolicy,
  SourceReaderOptions,
} from "@swarmboard/sources";
import type { Command } from "commander";
import { dataCommand } from "../options.ts";
import { plain, printJson, printLines } from "../terminal.ts";

interface Options {
  swarm?: string;
  json?: boolean;
  name?: string;
  type?: string;
}

const refusals = ["host_not_permitted", "address_not_permitted", "folder_not_permitted"];

export function registerSource(program: Command): void {
  dataCommand(program, "source", "Print a file or a page as the verifier reads it")
    .argument("<file-or-url>", "- reads standard input")
    .option("--name <file-name>", "for standard input, its file's name")
    .option("--type <content-type>", "for standard input, its Content-Type")
    .addHelpText(
      "after",
      `
Needs no running swarm. In a swarm's folder it uses the verifier's credentials and limits, and warns if the verifier
may not read the source. --json adds the blocks, each with its scope and place, and the parts that were not read.`,
    )
    .action(source);
}

async function source(typed: string, options: Options): Promise<void> {
  const { BoardError } = await import("@swarmboard/core");
  const read = typed === "-" ? await readStandardInput(options) : await readNamed(typed, options);
  const name = typed === "-" ? (options.name ?? "standard input") : typed;
  if (!read.ok) throw new BoardError("source_failed", `Cannot read ${name} (${read.code}). ${read.reason}`);
  const { uri, mediaType, hash, document, text } = read;
  if (options.json) printJson({ uri, mediaType, hash, text, ...document });
  else printLines(text);
}

async function readStandardInput({ name = "", type }: Options): Promise<ParseResult & { uri: string; hash: string }> {
  const [{ sha256 }, { parseContent }] = await Promise.all([import("@swarmboard/core"), import("@swarmboard/sources")]);
  const bytes = await buffer(process.stdin);
  return {
    ...(await parseContent({ finalUri: name, name, contentType: type, bytes })),
    uri: name,
    hash: sha256(bytes),
  };
}

async function readNamed(typed: string, options: Options): Promise<SourceDocument | SourceFailure> {
  const swarm = await nearestSwarm(options.swarm);
  return swarm ? readInSwarm(typed, swarm, options) : readAsUser(typed);
}

async function nearestSwarm(named: string | undefined): Promise<Swarm | undefined> {
  const { findSwarmFile, loadSwarm } = await import("@swarmboard/config");
  try {
    findSwarmFile(named);
  } catch {
    return undefined;
  }
  return loadSwarm(named);
}

async function readAsUser(typed: string): Promise<SourceDocument | SourceFailure> {
  const { toSourceUri } = await import("@swarmboard/sources");
  return readOnce(toSourceUri(typed, { cwd: process.cwd(), baseFolder: process.cwd() }), "unrestricted", {});
}

async function readInSwarm(typed: string, swarm: Swarm, options: Options): Promise<SourceDocument | SourceFailure> {
  const { sourceOptionsOf, sourcePolicyOf } = await import("@swarmboard/verifier");
  const { uri, path } = await (await import("../selecting.ts")).locateSource(typed, options.swarm);
  const { verifier } = swarm;
  // A file needs no credentials, so their variables need not be set.
  const sources = /^file:/i.test(uri) ? { ...verifier.sources, credentials: {} } : verifier.sources;
  const policy = sourcePolicyOf({ ...swarm, verifier: { ...verifier, sources } }, process.env);
  const read = await readOnce(uri, policy, sourceOptionsOf(swarm));
  if (read.ok || !refusals.includes(read.code)) return read;
  console.error(`swarmboard: the verifier may not read this source. ${plain(read.reason)}`);
  return readAsUser(path ?? typed);
}

async function readOnce(
  uri: string,
  policy: SourcePolicy | "unrestricted",
  options: SourceReaderOptions,
): Promise<SourceDocument | SourceFailure> {
  const reader = (await import("@swarmboard/sources")).createSourceReader(policy, options);
  return reader.read(uri).finally(() => reader.close());
}
