import { setTimeout as sleep } from "node:timers/promises";
import type { Call } from "./call.ts";
import { type Endpoint, secretsOf, timeoutMsDefault } from "./endpoint.ts";
import { explain, ModelError, type Target } from "./failure.ts";
import type { RefusedOption } from "./refusals.ts";
import type { CallOptions, ChatReply, ChatRequest, Embeddings, SdkModel, Usage } from "./request.ts";

/** For a server that is down. A rate limit is waited out for as long as the call may wait. */
const attemptsMax = 4;
const backoffMs = { first: 250, max: 8000 };

/**
 * Calls one model. Keep it for the life of the process: it remembers a `Retry-After` and the options that the model
 * refuses. A call throws `ModelError`, or the reason of its signal. The AI SDK is loaded at the first call.
 */
export class ModelClient {
  readonly name: string;
  private readonly model: SdkModel | Endpoint;
  private readonly target: Target;
  private readonly timeoutMs: number;
  private readonly refused = new Set<RefusedOption>();
  /** A `Retry-After` holds back every call, not only the one that was refused. */
  private notBeforeMs = 0;

  constructor(model: SdkModel | Endpoint, timeoutMs?: number) {
    const isSdk = "doGenerate" in model;
    this.model = model;
    this.name = (isSdk ? model.modelId : model.name).slice(0, 256);
    this.timeoutMs = timeoutMs ?? (isSdk ? undefined : model.timeoutMs) ?? timeoutMsDefault;
    this.target = {
      label: `The model ${JSON.stringify(this.name)}${isSdk ? "" : ` at ${model.url.host}`}`,
      secrets: isSdk ? undefined : secretsOf(model),
    };
  }

  async chat<Value = undefined>(request: ChatRequest<Value>): Promise<ChatReply<Value>> {
    const { chat } = await import("./chat.ts");
    return this.run(request, (call) => chat(call, request));
  }

  /** Needs an endpoint that names an embedding model. A long list is sent in several requests. */
  async embed(texts: readonly string[], options: CallOptions = {}): Promise<Embeddings> {
    const { embed } = await import("./embed.ts");
    return this.run(options, (call) => embed(call, texts));
  }

  private async run<Value>(options: CallOptions, work: (call: Call) => Promise<Value>): Promise<Value> {
    options.signal?.throwIfAborted();
    const { timeoutMs = this.timeoutMs, waitMsMax = timeoutMs } = options;
    const { label } = this.target;
    const ended = new AbortController();
    const timer = setTimeout(() => {
      const advice = 'Check the server, shorten the prompt, or raise "timeoutMs" or SWARMBOARD_MODEL_TIMEOUT_MS.';
      ended.abort(new ModelError("timeout", `${label} gave no answer in ${timeoutMs} ms. ${advice}`));
    }, timeoutMs);
    const signal = options.signal ? AbortSignal.any([options.signal, ended.signal]) : ended.signal;
    // A tool or a provider that ignores the signal must not outlast it.
    const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", reject, { once: true }));
    const budget = { deadlineMs: Date.now() + timeoutMs, waitMs: waitMsMax };
    const usage: Usage = { inputTokens: undefined, outputTokens: undefined };
    const count = (used: Usage): void => {
      for (const field of ["inputTokens", "outputTokens"] as const) {
        const tokens = used[field] ?? -1;
        const total = (usage[field] ?? 0) + Math.round(tokens);
        if (tokens >= 0 && Number.isSafeInteger(total)) usage[field] = total;
      }
      options.onUsage?.(used);
    };
    const retrying: Call["retrying"] = (request) => this.retrying(request, budget, signal);
    try {
      const call = { model: this.model, refused: this.refused, label, signal, usage, count, retrying };
      return await Promise.race([work(call), aborted]);
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error, this.target);
    } finally {
      clearTimeout(timer);
      ended.abort();
    }
  }

  private async retrying<Value>(
    request: () => PromiseLike<Value>,
    budget: { deadlineMs: number; waitMs: number },
    signal: AbortSignal,
  ): Promise<Value> {
    const wait = async (delayMs: number, otherwise: unknown): Promise<void> => {
      if (delayMs > budget.waitMs || Date.now() + delayMs >= budget.deadlineMs) throw otherwise;
      budget.waitMs -= delayMs;
      await sleep(delayMs, undefined, { signal });
    };
    for (let attempt = 1, outages = 0; ; attempt++) {
      for (let leftMs = this.notBeforeMs - Date.now(); leftMs > 0; leftMs = this.notBeforeMs - Date.now()) {
        await wait(leftMs, this.busy(leftMs));
      }
      signal.throwIfAborted();
      try {
        return await request();
      } catch (error) {
        const failure = explain(error, this.target);
        if (!(failure instanceof ModelError && failure.isTransient)) throw error;
        if (failure.retryAfterMs) {
          this.notBeforeMs = Math.max(this.notBeforeMs, Date.now() + failure.retryAfterMs);
          continue;
        }
        if (failure.kind !== "rate_limited" && ++outages === attemptsMax) throw error;
        await wait(Math.min(backoffMs.max, backoffMs.first * 2 ** (attempt - 1)) * (0.5 + Math.random() / 2), error);
      }
    }
  }

  private busy(retryAfterMs: number): ModelError {
    const asked = `asked for a wait of ${Math.ceil(retryAfterMs / 1000)} s, which is longer than the call may wait`;
    const advice = 'Try again then, or lower the agent\'s "concurrency".';
    return new ModelError("rate_limited", `${this.target.label} ${asked}. ${advice}`, { retryAfterMs });
  }
}
