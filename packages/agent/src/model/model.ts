import { BoardError, type ModelCall, sha256, type ToolCall } from "@swarmboard/core";
import {
  type Environment,
  ModelClient,
  namesModel,
  readEndpoint,
  readTimeoutMs,
  type SdkModel,
  schemaInstruction,
} from "@swarmboard/model";
import type { z } from "zod";
import { concat, fixed, inferPrompt, Prompt } from "./prompt.ts";
import { recordTools, type Tools } from "./tools.ts";

export type { SdkModel };

export interface ModelOptions {
  system?: string | Prompt | undefined;
  /** By name. The model may call them before it answers. */
  tools?: Tools | undefined;
  /** Requests to the model in one call with tools. The default is 8. */
  stepsMax?: number | undefined;
  /** Of each answer. An answer that this cuts short is an error. */
  tokensMax?: number | undefined;
  temperature?: number | undefined;
  /** For the whole call, with its tools and retries. The default is `SWARMBOARD_MODEL_TIMEOUT_MS`, or two minutes. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** Both calls throw `model_failed` or `timeout`, or `bad_config` if there is no model. */
export interface Model {
  readonly configured: boolean;
  text(prompt: string | Prompt, options?: ModelOptions): Promise<string>;
  /** An answer that does not fit the schema is sent back once, with what is wrong. */
  object<Value>(schema: z.ZodType<Value>, prompt: string | Prompt, options?: ModelOptions): Promise<Value>;
}

/** Whose calls these are. */
export interface ModelScope {
  /** Receives each call, ready to pass to a write. */
  trail?: { modelCalls: ModelCall[]; toolCalls: ToolCall[] } | undefined;
  /** Texts to cut from a plain string to find its template. */
  known?: (() => Iterable<string>) | undefined;
  /** Is offered each prompt that the model answered. */
  keep?: ((prompt: Prompt) => Promise<unknown>) | undefined;
  signal?: AbortSignal | undefined;
}

/** Where calls go: an AI SDK model, or else the endpoint that the environment names. */
export interface ModelSource {
  model?: SdkModel | undefined;
  env?: Environment | undefined;
}

/** A model for a service that has no handler. */
export function createModel(options: ModelSource & ModelScope = {}): Model {
  return openModels(options)(options);
}

/** The models that this returns share one client, which loads the AI SDK at the first call. */
export function openModels({ model, env = process.env }: ModelSource): (scope: ModelScope) => Model {
  let client: ModelClient | undefined;
  const open = (): ModelClient => {
    client ??= new ModelClient(model ?? readEndpoint(env), readTimeoutMs(env));
    return client;
  };
  return (scope) => ({
    configured: model !== undefined || namesModel(env),
    text: (prompt, options = {}) => call(open, scope, prompt, options, undefined) as Promise<string>,
    object: async (schema, prompt, options = {}) =>
      (await call(open, scope, prompt, options, requireSchema(schema))) as never,
  });
}

async function call(
  open: () => ModelClient,
  { trail, known, keep, signal }: ModelScope,
  given: string | Prompt,
  options: ModelOptions,
  schema: z.ZodType | undefined,
): Promise<unknown> {
  requireOptions(options);
  const user = toPrompt(given, known);
  const instructions = options.system ? toPrompt(options.system, known) : undefined;
  // The hashes cover what is sent, which includes the line that the client adds for a schema.
  const parts = [instructions, schema && fixed(schemaInstruction(schema))].filter((part) => part !== undefined);
  const system = concat(parts.flatMap((part, at) => (at === 0 ? [part] : [fixed("\n\n"), part])));
  const whole = system.text ? concat([fixed("[system]\n"), system, fixed("\n[user]\n"), user]) : user;
  const tools = options.tools && recordTools(options.tools, trail?.toolCalls ?? []);
  const client = open();
  let record: ModelCall | undefined;
  try {
    const reply = await client.chat({
      ...options,
      instructions: instructions?.text,
      messages: user.text,
      tools,
      schema,
      signal: AbortSignal.any([signal, options.signal].filter((item) => item !== undefined)),
      // Recorded at the first answer, so that a write made by a tool, or after a failure, still shows the call.
      onUsage(usage) {
        if (!record) {
          record = { model: client.name, templateHash: sha256(whole.template), promptHash: sha256(whole.text) };
          trail?.modelCalls.push(record);
        }
        for (const field of ["inputTokens", "outputTokens"] as const) {
          const count = usage[field];
          const total = (record[field] ?? 0) + Math.round(count ?? 0);
          if (count !== undefined && count >= 0 && Number.isSafeInteger(total)) record[field] = total;
        }
      },
    });
    return schema ? reply.object : reply.text;
  } finally {
    if (record) await keep?.(whole);
  }
}

function toPrompt(given: string | Prompt, known: ModelScope["known"]): Prompt {
  if (given instanceof Prompt) return given;
  if (typeof given === "string" && given.trim()) return inferPrompt(given, known?.() ?? []);
  throw new BoardError("bad_argument", "A prompt is a string that is not empty, or is made with the prompt tag.");
}

function requireOptions(options: ModelOptions): void {
  for (const name of ["stepsMax", "tokensMax", "timeoutMs"] as const) {
    const value = options[name];
    if (value === undefined || (Number.isInteger(value) && value > 0 && value < 2 ** 31)) continue;
    throw new BoardError("bad_argument", `"${name}" must be a whole number from 1 to ${2 ** 31 - 1}; it is ${value}.`);
  }
}

function requireSchema(schema: z.ZodType): z.ZodType {
  if (typeof schema?.safeParseAsync === "function" && "_zod" in schema) return schema;
  throw new BoardError("bad_argument", "model.object takes a zod 4 schema, then the prompt.");
}
