import { wellFormed } from "@swarmboard/core";
import { generateText, type LanguageModelMiddleware, type ModelMessage, stepCountIs, wrapLanguageModel } from "ai";
import { jsonSchemaOf, parseAnswer, schemaInstruction, withoutThoughts } from "./answer.ts";
import type { Call } from "./call.ts";
import { ModelError, type ModelFailureKind } from "./failure.ts";
import { providerAt } from "./provider.ts";
import type { ChatReply, ChatRequest } from "./request.ts";
import { sendChecked } from "./send.ts";

const stepsMaxDefault = 8;
/** How servers say, under HTTP 200, that they stopped before the answer's end. */
const brokenFinishes = ["error", "abort", "insufficient_system_resource"];

export async function chat<Value>(call: Call, request: ChatRequest<Value>): Promise<ChatReply<Value>> {
  const { messages: given, schema } = request;
  const messages: ModelMessage[] =
    typeof given === "string" ? [{ role: "user", content: wellFormed(given) }] : [...given];
  for (let attempt = 1; ; attempt++) {
    const reply = await generate(call, request, messages);
    const parsed = schema ? await parseAnswer(reply.text, schema) : ({ ok: true, value: undefined } as const);
    if (parsed.ok) return { ...reply, object: parsed.value as Value, usage: call.usage };
    if (attempt === 2) {
      const problem = `twice gave an answer that does not fit the schema (${parsed.problem})`;
      throw new ModelError("bad_reply", `${call.label} ${problem}. Simplify the schema, or use a stronger model.`);
    }
    messages.push({ role: "user", content: `That does not fit the schema: ${parsed.problem}. Send corrected JSON.` });
  }
}

/** Adds what the model and its tools said to `messages`. */
async function generate(
  call: Call,
  { instructions, schema, tools, stepsMax = stepsMaxDefault, tokensMax, temperature }: ChatRequest<unknown>,
  messages: ModelMessage[],
): Promise<{ text: string; finishReason: string }> {
  // A forced format would leave the model no way to call a tool.
  const responseFormat = schema && !tools ? ({ type: "json", schema: jsonSchemaOf(schema) } as const) : undefined;
  const middleware: LanguageModelMiddleware = {
    specificationVersion: "v3",
    wrapGenerate: ({ model, params }) => sendChecked(call, model, { ...params, responseFormat }),
  };
  const result = await generateText({
    model: "doGenerate" in call.model ? call.model : providerAt(call.model).chatModel(call.model.name),
    system: wellFormed([instructions, schema && schemaInstruction(schema)].filter(Boolean).join("\n\n")) || undefined,
    messages: [...messages],
    tools,
    stopWhen: stepCountIs(stepsMax),
    maxOutputTokens: tokensMax,
    temperature,
    abortSignal: call.signal,
    // The SDK's own retries disregard a Retry-After of a minute or more.
    maxRetries: 0,
    // Strict mode refuses any schema with an optional field.
    providerOptions: { openaiCompatible: { strictJsonSchema: false } },
    // By now the SDK has adapted a provider of an earlier version.
    prepareStep: ({ model }) => ({ model: wrapLanguageModel({ model: model as never, middleware }) }),
  });
  messages.push(...result.response.messages);
  const failed = (kind: ModelFailureKind, what: string): ModelError => new ModelError(kind, `${call.label} ${what}`);
  const { finishReason, rawFinishReason = "" } = result;
  const text = withoutThoughts(result.text);
  if (finishReason === "length" || rawFinishReason === "model_length") {
    const when = text ? "in mid-answer" : "while it was still thinking, which counts against the limit";
    throw failed("cut_off", `was cut off ${when}. Ask for less, or raise "tokensMax" or the server's context size.`);
  }
  if (finishReason === "content-filter") throw failed("filtered", "filtered its answer out. Check the prompt.");
  if (finishReason === "error" || brokenFinishes.includes(rawFinishReason)) {
    throw failed("unavailable", "broke off in mid-answer. Check the server's log.");
  }
  if (result.toolCalls.length > 0) {
    const problem = `was still calling tools after ${result.steps.length} steps`;
    throw failed("bad_reply", `${problem}. Raise "stepsMax", or ask for less.`);
  }
  if (!text) throw failed("bad_reply", "gave an empty answer. Check the prompt and the server's log.");
  return { text, finishReason };
}
