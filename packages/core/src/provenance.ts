import { z } from "zod";
import type { Json } from "./json.ts";
import { limits } from "./limits.ts";
import { builtIn } from "./names.ts";

/** A page or file that an entry cites. */
export interface Source {
  uri: string;
  /** SHA-256, in hex, of the bytes that the writer read. */
  hash?: string | undefined;
  /** The words that the writer relied on. */
  quote?: string | undefined;
}

/** One call to a model. Hashes are SHA-256 in hex. */
export interface ModelCall {
  model: string;
  templateHash?: string | undefined;
  /** Of the template as rendered and sent. */
  promptHash?: string | undefined;
  inputTokens?: number | undefined;
  outputTokens?: number | undefined;
}

export interface ToolCall {
  name: string;
  arguments: Json;
  result: Json;
}

/** How an entry came to be, as its writer states it. Who and when are on the entry itself. */
export interface Provenance {
  agentVersion?: string | undefined;
  sources: Source[];
  modelCalls: ModelCall[];
  toolCalls: ToolCall[];
  /** On a sequential topic, who submitted what the coordinator wrote. */
  submitter?: string | undefined;
  /** W3C trace context. */
  traceparent?: string | undefined;
  tracestate?: string | undefined;
}

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/, "expected a SHA-256 hash in lowercase hex");
const tokens = z.int().nonnegative().optional();

/** For values that `unpack` or `toJson` has checked already. */
export const jsonSchema = z.custom<Json>((value) => value !== undefined, "expected a value");

export const provenanceSchema: z.ZodType<Provenance> = z.object({
  agentVersion: z.string().max(256).optional(),
  sources: z
    .array(z.object({ uri: z.string().min(1).max(8192), hash: hashSchema.optional(), quote: z.string().optional() }))
    .max(limits.sourcesMax)
    .default([]),
  modelCalls: z
    .array(
      z.object({
        model: z.string().max(256),
        templateHash: hashSchema.optional(),
        promptHash: hashSchema.optional(),
        inputTokens: tokens,
        outputTokens: tokens,
      }),
    )
    .default([]),
  toolCalls: z.array(z.object({ name: z.string().max(256), arguments: jsonSchema, result: jsonSchema })).default([]),
  submitter: z.string().max(256).optional(),
  traceparent: z.string().max(256).optional(),
  tracestate: z.string().max(1024).optional(),
});

/** Whose words they are. Any writer can name a submitter, so only the coordinator is believed. */
export function authorOf({ writer, provenance }: { writer: string; provenance: Provenance }): string {
  return writer === builtIn.coordinator ? (provenance.submitter ?? writer) : writer;
}
