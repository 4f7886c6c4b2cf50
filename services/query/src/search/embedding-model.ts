import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Swarm } from "@swarmboard/config";
import { BoardError, messageOf } from "@swarmboard/core";
import { ModelClient, readEndpoint } from "@swarmboard/model";

export interface EmbeddingModel {
  name: string;
  /** One vector for each text. It does not wait for a server that is down or busy. */
  embed(texts: readonly string[], signal: AbortSignal): Promise<number[][]>;
}

/** The little of the optional runtime that is used. Its own types are absent unless it is installed. */
interface Runtime {
  env: { cacheDir: string };
  pipeline(task: "feature-extraction", model: string, options: object): Promise<Extractor>;
}
type Extractor = (text: string, options: object) => Promise<{ data: Float32Array }>;

const runtimePackage = "@huggingface/transformers";

/** A mistake in the settings shows at the first call, so that it cannot stop review. */
export function embeddingModelOf({ search, folder }: Pick<Swarm, "search" | "folder">): EmbeddingModel | undefined {
  const { model, localModel } = search;
  if (model) {
    let client: ModelClient | undefined;
    return {
      name: model.name,
      async embed(texts, signal) {
        client ??= new ModelClient(readEndpoint(process.env, model));
        return (await client.embed(texts, { signal, waitMsMax: 0 })).vectors;
      },
    };
  }
  if (!localModel) return undefined;
  const isFolder = existsSync(resolve(folder, localModel, "config.json"));
  let extract: Extractor | undefined;
  return {
    name: localModel,
    async embed(texts, signal) {
      extract ??= await loadExtractor(isFolder ? resolve(folder, localModel) : localModel);
      const vectors: number[][] = [];
      // One at a time, because the runtime holds up the thread that review shares.
      for (const text of texts) {
        await setImmediate(undefined, { signal });
        vectors.push(Array.from((await extract(text, { pooling: "mean", normalize: true })).data));
      }
      return vectors;
    },
  };
}

async function loadExtractor(location: string): Promise<Extractor> {
  const runtime: Runtime = await import(runtimePackage).catch((cause: unknown) => {
    const problem = `"search.localModel" needs the optional package ${runtimePackage}, which did not load`;
    const advice = `Install it with "npm install --ignore-scripts ${runtimePackage}".`;
    throw new BoardError("bad_config", `${problem} (${messageOf(cause)}). ${advice}`, { cause });
  });
  // The runtime's default is inside its own package, which a container cannot write.
  if (process.env.SWARMBOARD_MODEL_CACHE) runtime.env.cacheDir = process.env.SWARMBOARD_MODEL_CACHE;
  const options = { dtype: "fp32", session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 } };
  return runtime.pipeline("feature-extraction", location, options);
}
