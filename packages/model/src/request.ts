import type { LanguageModel, ModelMessage, Tool } from "ai";
import type { z } from "zod";

/** A model object from an AI SDK provider. */
export type SdkModel = Exclude<LanguageModel, string>;

/** As the server counted. Undefined if it did not say. */
export interface Usage {
  inputTokens: number | undefined;
  outputTokens: number | undefined;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** For the whole call, with its tools and retries. The default is the client's. */
  timeoutMs?: number | undefined;
  /**
   * How long the call may spend waiting to retry. The default is until its timeout. With 0, the first transient
   * failure is thrown, with the wait that the server asked for.
   */
  waitMsMax?: number | undefined;
  /** Is told of each request that the server answered, even if the call then fails. */
  onUsage?: ((usage: Usage) => void) | undefined;
}

export interface ChatRequest<Value = undefined> extends CallOptions {
  /** The system message. */
  instructions?: string | undefined;
  /** A string is one message from the user. */
  messages: string | readonly ModelMessage[];
  /** Asks for JSON. A reply that does not fit is sent back once, with what is wrong. */
  schema?: z.ZodType<Value> | undefined;
  tools?: Record<string, Tool> | undefined;
  /** Requests in one call with tools. The default is 8. */
  stepsMax?: number | undefined;
  /** Of each reply. There is no default, as a reasoning model's thoughts count against it. */
  tokensMax?: number | undefined;
  /** Left out for a model that refuses it. */
  temperature?: number | undefined;
}

export interface ChatReply<Value = undefined> {
  /** Without the model's thoughts. */
  text: string;
  /** The reply as `schema` parsed it. */
  object: Value;
  /** A reply that was cut off, filtered or broken is thrown instead. */
  finishReason: string;
  /** Summed over the call's requests. */
  usage: Usage;
}

export interface Embeddings {
  /** One for each text, in order. */
  vectors: number[][];
  usage: Usage;
}
