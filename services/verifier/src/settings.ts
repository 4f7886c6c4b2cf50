import { resolve } from "node:path";
import { chooseJudge, type Swarm } from "@swarmboard/config";
import { BoardError } from "@swarmboard/core";
import { defaultThresholds, type JudgeConfig, type Thresholds } from "@swarmboard/evidence";
import { readEndpoint } from "@swarmboard/model";
import type { SourcePolicy, SourceReaderOptions } from "@swarmboard/sources";
import { heapBytesPerChar } from "./entry-sources.ts";

const mebibyte = 1024 * 1024;

export function sourcePolicyOf({ verifier, folder }: Swarm, env: NodeJS.ProcessEnv): SourcePolicy {
  const { hosts, folders, credentials } = verifier.sources;
  const headersOf = (variables: Record<string, string>): Record<string, string> =>
    Object.fromEntries(
      Object.entries(variables).map(([header, name]) => [header, secret(env, name, "verifier.sources.credentials")]),
    );
  return {
    hosts,
    folders: folders.map((path) => resolve(folder, path)),
    baseFolder: folder,
    credentials: Object.fromEntries(
      Object.entries(credentials).map(([host, variables]) => [host, headersOf(variables)]),
    ),
  };
}

export function sourceOptionsOf({ verifier }: Swarm): SourceReaderOptions {
  const { entryMsMax, entryMemoryMax } = verifier;
  const limits = {
    parseMsMax: entryMsMax,
    pdfMsMax: entryMsMax,
    // The PDF parser is a process of its own, and this limit counts Node itself too.
    pdfMemoryBytesMax: entryMemoryMax + 64 * mebibyte,
    textCharsMax: Math.floor(entryMemoryMax / 2 / heapBytesPerChar),
    cacheBytesMax: Math.floor(entryMemoryMax / 6),
  };
  return { limits, userAgent: verifier.sources.userAgent };
}

export function judgeConfigOf(swarm: Swarm, env: NodeJS.ProcessEnv): JudgeConfig {
  const { judge, nliModel, model = swarm.model, evidenceTokensMax } = swarm.verifier;
  switch (chooseJudge(swarm, env).judge) {
    case "rules":
      return { kind: "rules" };
    case "nli":
      return { kind: "nli", model: nliModel };
    case "llm":
      return { kind: "llm", endpoint: readEndpoint(env, model), evidenceTokensMax };
    default:
      return { kind: "module", path: resolve(swarm.folder, judge) };
  }
}

/** The topic's own, then the verifier's, then the defaults. */
export function thresholdsOf({ topics, verifier }: Swarm, topic: string): Thresholds {
  const own = Object.hasOwn(topics, topic) ? topics[topic]?.thresholds : undefined;
  const flag = own?.flag ?? verifier.thresholds.flag ?? defaultThresholds.flag;
  return { flag, release: own?.release ?? verifier.thresholds.release ?? defaultThresholds.release };
}

function secret(env: NodeJS.ProcessEnv, name: string, setting: string): string {
  const value = env[name];
  if (value) return value;
  // Not quoted, in case the user put the secret itself there.
  throw new BoardError(
    "bad_config",
    `"${setting}" must name an environment variable, and the one that it names is not set.`,
  );
}
