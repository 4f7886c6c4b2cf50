import { BoardError, wellFormed } from "@swarmboard/core";
import type { Call } from "./call.ts";
import { ModelError } from "./failure.ts";
import { providerAt } from "./provider.ts";
import type { Embeddings } from "./request.ts";

/** The lowest default among common servers, which is that of Text Embeddings Inference. */
const textsPerRequest = 32;

export async function embed(call: Call, texts: readonly string[]): Promise<Embeddings> {
  if ("doGenerate" in call.model) throw new BoardError("bad_argument", "Embeddings need an endpoint.");
  const model = providerAt(call.model).embeddingModel(call.model.name);
  const vectors: number[][] = [];
  for (let start = 0; start < texts.length; start += textsPerRequest) {
    const values = texts.slice(start, start + textsPerRequest).map(wellFormed);
    const { embeddings, usage } = await call.retrying(() => model.doEmbed({ values, abortSignal: call.signal }));
    call.count({ inputTokens: usage?.tokens, outputTokens: undefined });
    vectors.push(...embeddings);
    const isEven = embeddings.every(({ length }) => length > 0 && length === vectors[0]?.length);
    if (embeddings.length !== values.length || !isEven) {
      const problem = `did not give ${values.length} vectors of one length. Check that it is an embedding model.`;
      throw new ModelError("bad_reply", `${call.label} ${problem}`);
    }
  }
  return { vectors, usage: call.usage };
}
