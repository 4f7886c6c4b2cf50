// The only file that loads the AI SDK. Import it lazily, so that an agent with no model never pays for it.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { backoffMs, pause } from "@swarmboard/board";
import { BoardError, type ModelCall, messageOf } from "@swarmboard/core";
import {
  APICallError,
  generateText,
  type LanguageModelMiddleware,
  type ModelMessage,
  stepCountIs,
  wrapLanguageModel,
} from "ai";
import { Agent, fetch as undiciFetch } from "undici";
import { parseAnswer, withoutThoughts } from "./answer.ts";
import { type Endpoint, secretsOf } from "./endpoint.ts";
import { adviceFor, ModelBusy, reasonIn, retryAfterMs } from "./failure.ts";
import type { ModelOptions, SdkModel, Shape } from "./model.ts";

export interface Question extends ModelOptions {
  system: string | undefined;
  user: string;
  shape: Shape | undefined;
  signal: AbortSignal;
  onAnswer(usage: Pick<ModelCall, "inputTokens" | "outputTokens">): void;
}

type Asking = Question & { deadlineMs: number };

const requestAttemptsMax = 4;
const stepsMaxDefault = 8;
const detailCharactersMax = 300;
/** How servers say, under HTTP 200, that they stopped before the answer's end. */
const brokenFinishes = ["error", "abort", "insufficient_system_resource"];

export class Client {
  readonly name: string;
  private readonly model: SdkModel;
  private readonly label: string;
  private readonly timeoutMs: number;
  /** Undefined for an AI SDK model, whose key is not known here. */
  private readonly secrets: string[] | undefined;
  /** A `Retry-After` holds back every call of this replica, not only the one that was refused. */
  private notBeforeMs = 0;

  constructor(target: SdkModel | Endpoint, timeoutMs: number) {
    this.timeoutMs = timeoutMs;
    const isEndpoint = !("doGenerate" in target);
    this.model = isEndpoint ? modelAt(target) : target;
    this.name = this.model.modelId.slice(0, 256);
    this.label = `The model ${JSON.stringify(this.name)}${isEndpoint ? ` at ${target.url.host}` : ""}`;
    this.secrets = isEndpoint ? secretsOf(target) : undefined;
  }

  async ask(question: Question): Promise<unknown> {
    question.signal.throwIfAborted();
    const { timeoutMs = this.timeoutMs } = question;
    const ended = new AbortController();
    const timer = setTimeout(() => {
      const advice = 'Check the server, shorten the prompt, or raise "timeoutMs" or SWARMBOARD_MODEL_TIMEOUT_MS.';
      ended.abort(new BoardError("timeout", `${this.label} gave no answer in ${timeoutMs} ms. ${advice}`));
    }, timeoutMs);
    const signal = AbortSignal.any([question.signal, ended.signal]);
    // A tool or a provider that ignores the signal must not outlast it.
    const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", reject, { once: true }));
    try {
      return await Promise.race([this.converse({ ...question, signal, deadlineMs: Date.now() + timeoutMs }), aborted]);
    } catch (error) {
      signal.throwIfAborted();
      throw error instanceof BoardError ? error : this.explain(error);
    } finally {
      clearTimeout(timer);
      ended.abort();
    }
  }

  private async converse(asking: Asking): Promise<unknown> {
    const messages: ModelMessage[] = [{ role: "user", content: asking.user }];
    const answer = await this.generate(asking, messages);
    if (!asking.shape) return answer;
    const first = await parseAnswer(answer, asking.shape.schema);
    if (first.ok) return first.value;
    messages.push({ role: "user", content: `That does not fit the schema: ${first.problem}. Send corrected JSON.` });
    const second = await parseAnswer(await this.generate(asking, messages), asking.shape.schema);
    if (second.ok) return second.value;
    const advice = "Simplify the schema, or use a stronger model.";
    throw this.failed(`twice gave an answer that does not fit the schema (${second.problem}). ${advice}`);
  }

  /** Adds what the model and its tools said to `messages`. */
  private async generate(asking: Asking, messages: ModelMessage[]): Promise<string> {
    const { stepsMax = stepsMaxDefault } = asking;
    const middleware = this.middleware(asking);
    const result = await generateText({
      model: this.model,
      system: asking.system,
      messages: [...messages],
      tools: asking.tools,
      stopWhen: stepCountIs(stepsMax),
      maxOutputTokens: asking.tokensMax,
      temperature: asking.temperature,
      abortSignal: asking.signal,
      // The SDK's own retries disregard a Retry-After of a minute or more.
      maxRetries: 0,
      // Strict mode refuses any schema with an optional field.
      providerOptions: { swarmboard: { strictJsonSchema: false } },
      // By now the SDK has adapted a provider of an earlier version.
      prepareStep: ({ model }) => ({ model: wrapLanguageModel({ model: model as never, middleware }) }),
    });
    messages.push(...result.response.messages);
    if (result.finishReason === "length") {
      throw this.failed('was cut off in mid-answer. Ask for less, or raise "tokensMax" or the server\'s context size.');
    }
    if (result.finishReason === "content-filter") throw this.failed("filtered its answer out. Check the prompt.");
    if (result.finishReason === "error" || brokenFinishes.includes(result.rawFinishReason ?? "")) {
      throw this.failed("broke off in mid-answer. Check the server's log.");
    }
    if (result.toolCalls.length > 0) {
      throw this.failed(
        `was still calling tools after ${result.steps.length} steps. Raise "stepsMax", or ask for less.`,
      );
    }
    const answer = withoutThoughts(result.text);
    if (!answer) throw this.failed("gave an empty answer. Check the prompt and the server's log.");
    return answer;
  }

  private middleware(asking: Asking): LanguageModelMiddleware {
    return {
      specificationVersion: "v3",
      wrapGenerate: async ({ model, params }) => {
        const send = (extra = {}): ReturnType<typeof model.doGenerate> =>
          this.patiently(asking, () => model.doGenerate({ ...params, ...extra }));
        // The schema is in the prompt too, so a server that refuses the format can do without it.
        // A forced format would leave the model no way to call a tool.
        const format = asking.shape && !asking.tools && { responseFormat: { type: "json", schema: asking.shape.json } };
        const result = await Promise.resolve(send(format || {})).catch((error: unknown) => {
          if (format && APICallError.isInstance(error) && [400, 422].includes(error.statusCode ?? 0)) return send();
          throw error;
        });
        asking.onAnswer({ inputTokens: result.usage.inputTokens.total, outputTokens: result.usage.outputTokens.total });
        return result;
      },
    };
  }

  /** Repeats one request, so no tool runs twice because of a retry. */
  private async patiently<Value>({ signal, deadlineMs }: Asking, request: () => PromiseLike<Value>): Promise<Value> {
    for (let attempt = 1; ; attempt++) {
      while (Date.now() < this.notBeforeMs && !signal.aborted) {
        if (this.notBeforeMs >= deadlineMs) throw new ModelBusy(this.label, this.notBeforeMs - Date.now());
        await pause(this.notBeforeMs - Date.now(), signal);
      }
      signal.throwIfAborted();
      try {
        return await request();
      } catch (error) {
        if (!APICallError.isInstance(error) || !(error.isRetryable || isBrokenOff(error))) throw error;
        const waitMs = retryAfterMs(error.responseHeaders, Date.now());
        if (waitMs !== undefined) this.notBeforeMs = Math.max(this.notBeforeMs, Date.now() + waitMs);
        const delayMs = waitMs === undefined ? backoffMs(attempt, 250, 4000) : 0;
        if (attempt === requestAttemptsMax || Date.now() + delayMs >= deadlineMs) throw error;
        await pause(delayMs, signal);
      }
    }
  }

  /** Servers echo keys in their errors, so neither the message nor the cause may carry one to a log. */
  private explain(error: unknown): BoardError {
    const { secrets } = this;
    const reason = secrets && APICallError.isInstance(error) ? reasonIn(error.responseBody)?.trim() : undefined;
    const said = reason || messageOf(error);
    const clean = (secrets ?? []).reduce((text, secret) => text.replaceAll(secret, "[key]"), said);
    const detail = clean
      .slice(0, detailCharactersMax)
      .replace(/\s+/g, " ")
      .replace(/[. ]+$/, "");
    const options = { cause: secrets?.length ? new Error(clean.slice(0, detailCharactersMax)) : error };
    if (!APICallError.isInstance(error))
      return this.failed(`failed: ${detail}. Check the model and its options.`, options);
    const status = error.statusCode;
    if (status === undefined)
      return this.failed(`is unreachable (${detail}). Start the server, or check the URL.`, options);
    if (isBrokenOff(error)) return this.failed("broke off in mid-answer. Check the server's log.");
    if (status === 401 || status === 403) return this.failed(`answered HTTP ${status}. ${adviceFor(status)}`);
    return this.failed(`answered HTTP ${status}${detail ? ` (${detail})` : ""}. ${adviceFor(status)}`, options);
  }

  private failed(what: string, options?: ErrorOptions): BoardError {
    return new BoardError("model_failed", `${this.label} ${what}`, options);
  }
}

/** The connection ended before the body did. */
function isBrokenOff({ statusCode, responseBody }: APICallError): boolean {
  return statusCode === 200 && responseBody === undefined;
}

function modelAt({ url, name, key }: Endpoint): SdkModel {
  // Node's own fetch gives up on an answer after five minutes, which a model on a CPU can need.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  return createOpenAICompatible({
    name: "swarmboard",
    baseURL: `${url.origin}${url.pathname}`,
    queryParams: url.search ? Object.fromEntries(url.searchParams) : undefined,
    apiKey: key,
    supportsStructuredOutputs: true,
    // A redirect would carry the prompt to a host that nobody named.
    fetch: (input, init) =>
      undiciFetch(String(input), { ...(init as object), dispatcher, redirect: "manual" }) as Promise<Response>,
  }).chatModel(name);
}
