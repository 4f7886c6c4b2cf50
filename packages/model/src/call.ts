import type { Endpoint } from "./endpoint.ts";
import type { RefusedOption } from "./refusals.ts";
import type { SdkModel, Usage } from "./request.ts";

/** One call in progress, as `chat.ts` and `embed.ts` see it. */
export interface Call {
  model: SdkModel | Endpoint;
  label: string;
  signal: AbortSignal;
  /** Options that this model is known to refuse. Shared by all of a client's calls. */
  refused: Set<RefusedOption>;
  usage: Usage;
  count(usage: Usage): void;
  /** Repeats one request after a transient failure, so no tool runs twice because of a retry. */
  retrying<Value>(request: () => PromiseLike<Value>): Promise<Value>;
}
