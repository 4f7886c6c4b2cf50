import { BoardError } from "@swarmboard/core";

/** The server asked for a longer wait than the call had left. The runtime waits that long before it tries again. */
export class ModelBusy extends BoardError {
  readonly retryAfterMs: number;

  constructor(label: string, retryAfterMs: number) {
    const wait = `${Math.ceil(retryAfterMs / 1000)} s`;
    const advice = 'Try again then, or lower the agent\'s "concurrency".';
    super("model_failed", `${label} asked for a wait of ${wait}, which is past the call's timeout. ${advice}`);
    this.retryAfterMs = retryAfterMs;
  }
}

const retryAfterMsMax = 24 * 3_600_000;

/** From `Retry-After`, in seconds or as a date, or from OpenAI's `Retry-After-Ms`. At most a day. */
export function retryAfterMs(headers: Record<string, string> | undefined, nowMs: number): number | undefined {
  const amount = (text = ""): number => (/^\d{1,12}(\.\d+)?$/.test(text) ? Number(text) : Number.NaN);
  const after = headers?.["retry-after"] ?? "";
  const date = /[a-z]/i.test(after) ? Date.parse(after) : Number.NaN;
  const asked = [amount(headers?.["retry-after-ms"]), amount(after) * 1000, Math.max(0, date - nowMs)];
  const waitMs = asked.find(Number.isFinite);
  return waitMs && Math.min(waitMs, retryAfterMsMax);
}

/** The reason in a failure's body. Few servers give it in OpenAI's shape alone. */
export function reasonIn(body = ""): string | undefined {
  try {
    const [json] = [JSON.parse(body)].flat();
    const reason: unknown = json?.error?.message ?? json?.error ?? json?.message ?? json?.detail;
    return typeof reason === "string" ? reason : JSON.stringify(reason);
  } catch {
    // A page or a piece of JSON says nothing, and may hold a key in an escaped form.
    return /^\s*[<{["]/.test(body) ? undefined : body;
  }
}

export function adviceFor(status: number): string {
  if (status === 401 || status === 403) return "Check the API key.";
  if (status === 404) return "Check the model's name, and the URL, which usually ends in /v1.";
  if (status === 429) return 'Lower the agent\'s "concurrency", or raise the quota.';
  if (status >= 500) return "Check the server's log.";
  if (status >= 400) return "Check the model's name and options, and that the prompt fits its context.";
  if (status >= 300) return "Redirects are not followed: configure the final URL.";
  return "That was no chat completion: check the URL, which usually ends in /v1.";
}
