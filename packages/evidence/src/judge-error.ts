/** A judge could not be set up. The message says what to change. */
export class JudgeError extends Error {
  override readonly name = "JudgeError";
  readonly code: "bad_config" | "runtime_missing" | "model_unavailable";

  constructor(code: JudgeError["code"], message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
