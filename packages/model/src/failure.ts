import { BoardError, messageOf } from "@swarmboard/core";
import type { APICallError } from "ai";

const transientKinds = ["rate_limited", "unavailable", "timeout"] as const;

export type ModelFailureKind =
  | (typeof transientKinds)[number]
  // Every call fails until someone corrects the settings or the account.
  | "bad_key"
  | "no_quota"
  | "not_found"
  // This request fails, and another may not.
  | "prompt_too_long"
  | "refused"
  | "cut_off"
  | "filtered"
  | "bad_reply";

/** A failed call. Its `code` is `timeout` or `model_failed`, and neither its message nor its cause holds a key. */
export class ModelError extends BoardError {
  readonly kind: ModelFailureKind;
  /** Whether the same call may succeed later. */
  readonly isTransient: boolean;
  /** The wait that the server asked for, if it did. */
  readonly retryAfterMs: number | undefined;

  constructor(kind: ModelFailureKind, message: string, options: ErrorOptions & { retryAfterMs?: number } = {}) {
    super(kind === "timeout" ? "timeout" : "model_failed", message, options);
    this.kind = kind;
    this.isTransient = transientKinds.some((transient) => transient === kind);
    this.retryAfterMs = options.retryAfterMs;
  }
}

/** How errors name a model, and what they must not show. */
export interface Target {
  label: string;
  /** Undefined for an AI SDK model, whose key is not known here. */
  secrets: string[] | undefined;
}

const detailCharactersMax = 300;

const advice: Record<Exclude<ModelFailureKind, "timeout" | "cut_off" | "filtered">, string> = {
  rate_limited: 'Lower the agent\'s "concurrency", or raise the quota.',
  unavailable: "Check the server's log.",
  bad_key: "Check the API key.",
  no_quota: "Check the account's plan and billing.",
  not_found: "Check the model's name, and the URL, which usually ends in /v1.",
  prompt_too_long: "Shorten the prompt, or raise the server's context size.",
  refused: "Check the model's name and options, and that the prompt fits its context.",
  bad_reply: "That was no chat completion or list of embeddings: check the URL, which usually ends in /v1.",
};

/** Turns whatever a request threw into a `ModelError`. Servers echo keys in their errors, so those are taken out. */
export function explain(error: unknown, { label, secrets }: Target): BoardError {
  if (error instanceof BoardError) return error;
  const said = (secrets && isCallError(error) && reasonIn(error.responseBody)?.trim()) || messageOf(error);
  const clean = (secrets ?? []).reduce((text, secret) => text.replaceAll(secret, "[key]"), said);
  const short = clean.slice(0, detailCharactersMax);
  const detail = short.replace(/\s+/g, " ").replace(/[. ]+$/, "");
  const cause = secrets?.length ? new Error(short) : error;
  if (!isCallError(error)) {
    return new ModelError("bad_reply", `${label} failed: ${detail}. Check the model and its options.`, { cause });
  }
  const status = error.statusCode;
  if (status === undefined) {
    const message = `${label} is unreachable (${detail}). Start the server, or check the URL and any proxy.`;
    return new ModelError("unavailable", message, { cause });
  }
  if (status === 200 && error.responseBody === undefined) {
    return new ModelError("unavailable", `${label} broke off in mid-answer. ${advice.unavailable}`);
  }
  const kind = kindOf(status, `${said} ${error.responseBody}`);
  // A server may echo a part of a key that it refuses.
  if (kind === "bad_key") return new ModelError(kind, `${label} answered HTTP ${status}. ${advice[kind]}`);
  const next = status >= 300 && status < 400 ? "Redirects are not followed: configure the final URL." : advice[kind];
  return new ModelError(kind, `${label} answered HTTP ${status}${detail ? ` (${detail})` : ""}. ${next}`, {
    cause,
    retryAfterMs: retryAfterMs(error.responseHeaders, Date.now()),
  });
}

/** By name, so that this file does not load the AI SDK. */
export function isCallError(error: unknown): error is APICallError {
  return error instanceof Error && error.name === "AI_APICallError";
}

const tooLong =
  /context[ _](length|size|window)|(prompt|input|context)( is)? too (long|large)|input token count|maximum prompt length/i;

function kindOf(status: number, said: string): keyof typeof advice {
  if (status === 401 || status === 403) return "bad_key";
  // OpenAI reports an account with no credit as 429.
  if (status === 402 || said.includes("insufficient_quota")) return "no_quota";
  // OpenAI says this of a request that is larger than a whole minute's allowance, which no wait cures.
  if (status === 413 || (status === 429 && /request too large/i.test(said))) return "prompt_too_long";
  if (status === 429) return "rate_limited";
  if (status >= 400 && tooLong.test(said)) return "prompt_too_long";
  if (status >= 500 || status === 408 || status === 409) return "unavailable";
  // Gemini reports a bad key as 400.
  if (status === 400 && /API[ _]key[ _](not valid|invalid|expired)|valid API key/i.test(said)) return "bad_key";
  if (status === 404 || (status >= 300 && status < 400) || said.includes("model_not_found")) return "not_found";
  return status >= 400 ? "refused" : "bad_reply";
}

const retryAfterMsMax = 24 * 3_600_000;

/** From `Retry-After`, in seconds or as a date, or from OpenAI's `Retry-After-Ms`. At most a day. */
function retryAfterMs(headers: Record<string, string> | undefined, nowMs: number): number | undefined {
  const amount = (text = ""): number => (/^\d{1,12}(\.\d+)?$/.test(text) ? Number(text) : Number.NaN);
  const after = headers?.["retry-after"] ?? "";
  const date = /[a-z]/i.test(after) ? Date.parse(after) : Number.NaN;
  const asked = [amount(headers?.["retry-after-ms"]), amount(after) * 1000, Math.max(0, date - nowMs)];
  const waitMs = asked.find(Number.isFinite);
  return waitMs && Math.min(waitMs, retryAfterMsMax);
}

/** The reason in a failure's body. Few servers give it in OpenAI's shape alone. */
function reasonIn(body = ""): string | undefined {
  try {
    const [json] = [JSON.parse(body)].flat();
    const reason: unknown = json?.error?.message ?? json?.error ?? json?.message ?? json?.detail;
    return typeof reason === "string" ? reason : JSON.stringify(reason);
  } catch {
    // A page or a piece of JSON says nothing, and may hold a key in an escaped form.
    return /^\s*[<{["]/.test(body) ? undefined : body;
  }
}
