import { createContext, Script } from "node:vm";
import { errorCode, SourceError } from "./source.ts";

let sandbox: { script: Script; context: { job?: (() => unknown) | undefined } } | undefined;

/** `node:vm` is here for its watchdog alone: it is the one way to interrupt a synchronous parser.
 *  `spentMs` is how much of the limit earlier parts of the same source have used. */
export function withinTime<Result>(job: () => Result, msMax: number, spentMs = 0): Result {
  sandbox ??= { script: new Script("job()"), context: createContext({}) };
  sandbox.context.job = job;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: Math.max(Math.ceil(msMax - spentMs), 1) });
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new SourceError("unreadable", `Parsing the source took over ${msMax / 1000} s.`);
  } finally {
    sandbox.context.job = undefined;
  }
}
