import { resolve } from "node:path";
import type { Swarm } from "@swarmboard/config";
import { BoardError } from "@swarmboard/core";
import type { JudgeConfig } from "@swarmboard/evidence";
import { readEndpoint } from "@swarmboard/model";
import type { SourcePolicy } from "@swarmboard/sources";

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

export function judgeConfigOf(swarm: Swarm, env: NodeJS.ProcessEnv): JudgeConfig {
  const { judge, nliModel, model = swarm.model } = swarm.verifier;
  if (judge === "nli") return { kind: "nli", model: nliModel };
  if (judge !== "llm") return { kind: "rules" };
  return { kind: judge, endpoint: readEndpoint(env, model) };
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
