export { schemaInstruction } from "./answer.ts";
export { ModelClient } from "./client.ts";
export {
  type Endpoint,
  type Environment,
  type ModelSettings,
  namesModel,
  readEndpoint,
  readTimeoutMs,
} from "./endpoint.ts";
export { ModelError, type ModelFailureKind } from "./failure.ts";
export { proxyFetch } from "./proxy-fetch.ts";
export type { CallOptions, ChatReply, ChatRequest, Embeddings, SdkModel, Usage } from "./request.ts";
