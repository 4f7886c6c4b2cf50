/** A trigger that trying again would not help. It is parked at once, under this code. */
export class PermanentFailure extends Error {
  readonly code: "bad_schema" | "built_on" | "crash_loop" | "depth_limit" | "task_budget";

  constructor(code: PermanentFailure["code"], message: string) {
    super(message);
    this.code = code;
  }
}
