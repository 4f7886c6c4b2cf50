/** A judge could not be set up, or its model gave no answer. The message says what to change. */
export class JudgeError extends Error {
  override readonly name = "JudgeError";
  /** Only `model_unavailable` can pass by itself. */
  readonly code: "bad_config" | "runtime_missing" | "model_unavailable";
  /** How long the model's server asked its callers to wait. */
  readonly retryAfterMs: number | undefined;

  constructor(code: JudgeError["code"], message: string, options?: ErrorOptions & { retryAfterMs?: number }) {
    super(message, options);
    this.code = code;
    this.retryAfterMs = options?.retryAfterMs;
  }
}
