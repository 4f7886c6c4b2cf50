/** Stable: programs branch on these, never on a message. `docs/reference/errors.md` says what each means. */
export type ErrorCode =
  | "bad_argument"
  | "bad_body"
  | "bad_config"
  | "bad_credentials"
  | "bad_name"
  | "bad_schema"
  | "bad_supersession"
  | "board_full"
  | "board_truncated"
  | "broker_missing"
  | "broker_refused"
  | "broker_too_old"
  | "broker_unreachable"
  | "conflict"
  | "limit_exceeded"
  | "model_failed"
  | "not_provisioned"
  | "outcome_unknown"
  | "query_unreachable"
  | "review_unreachable"
  | "ruling_conflict"
  | "service_failed"
  | "source_failed"
  | "task_cancelled"
  | "task_failed"
  | "timeout"
  | "undeclared_topic"
  | "unknown_entry"
  | "unknown_format"
  | "unknown_task"
  | "write_denied";

/** An operating failure. The message names the cause and the next step. */
export class BoardError extends Error {
  override readonly name: string = "BoardError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is BoardError {
  return error instanceof BoardError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
