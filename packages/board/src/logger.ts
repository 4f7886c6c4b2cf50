import { type Logger, pino } from "pino";

export type { Logger };

/** JSON lines on standard error, which leaves standard output to commands and to MCP. */
export function createLogger(bindings: Record<string, unknown>): Logger {
  const level = process.env.SWARMBOARD_LOG_LEVEL || "info";
  const options = { level, base: { pid: process.pid, ...bindings }, timestamp: pino.stdTimeFunctions.isoTime };
  return pino({ ...options, formatters: { level: (label) => ({ level: label }) } }, process.stderr);
}
