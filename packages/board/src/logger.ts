// A log outlives an erasure and has no list of readers. So on a board that encrypts, the two fields of a line
// that may quote an entry or a source are withheld: the message of `err`, and `detail`.
import { BoardError, hasCode, messageOf } from "@swarmboard/core";
import { type LogFn, type Logger, pino } from "pino";

export type { Logger };

/** Failures of the broker or the configuration, whose messages hold only names and numbers. */
const contentFreeCodes = [
  ...(["bad_config", "bad_credentials", "board_full", "board_truncated", "broker_refused"] as const),
  ...(["broker_unreachable", "conflict", "not_provisioned", "outcome_unknown", "query_unreachable"] as const),
  ...(["review_unreachable", "undeclared_topic", "unknown_entry", "unknown_format", "write_denied"] as const),
];

/** JSON lines on standard error, which leaves standard output to commands and to MCP. */
export function createLogger(bindings: Record<string, unknown>, hidesContent = (): boolean => false): Logger {
  const level = process.env.SWARMBOARD_LOG_LEVEL || "info";
  const options = { level, base: { pid: process.pid, ...bindings }, timestamp: pino.stdTimeFunctions.isoTime };
  function logMethod(this: Logger, [first, message, ...rest]: unknown[], method: LogFn): void {
    const fields = first instanceof Error ? { err: first } : first;
    const hasText = typeof fields === "object" && fields !== null && ("err" in fields || "detail" in fields);
    const line = hasText ? lineOf(fields, message, hidesContent()) : [first, message];
    Reflect.apply(method, this, [...line, ...rest]);
  }
  return pino(
    { ...options, hooks: { logMethod }, formatters: { level: (label) => ({ level: label }) } },
    process.stderr,
  );
}

/** A line's fields and message. `detail` is added to the message, or dropped. */
export function lineOf(
  { detail, ...fields }: { err?: unknown; detail?: unknown },
  message: unknown,
  hidesContent: boolean,
): [fields: object, message: unknown] {
  if (!hidesContent) return [fields, detail === undefined ? message : `${message}: ${detail}`];
  const { err, ...others } = fields;
  if (err === undefined) return [others, message];
  const said = messageOf(err);
  const shown = hasCode(err, ...contentFreeCodes) ? said : `${typeOf(err)} (its message is not logged)`;
  const text = String(message ?? said);
  return [{ ...others, failure: typeOf(err), at: framesOf(err) }, said ? text.split(said).join(shown) : text];
}

function typeOf(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  if (!(error instanceof BoardError)) return error.constructor.name;
  return "kind" in error ? `${error.code}, ${error.kind}` : error.code;
}

/** A stack begins with the message, which can have several lines. */
function framesOf(error: unknown): string[] {
  if (!(error instanceof Error)) return [];
  const lines = (error.stack ?? "").replace(error.message, "").split("\n");
  return lines.flatMap((line) => /^ {4}at (.*:\d+:\d+\)?)$/.exec(line)?.[1] ?? []);
}
