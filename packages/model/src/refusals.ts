import { isCallError } from "./failure.ts";

/** Parts of a request that some models refuse, and that the client can do without or send another way. */
export type RefusedOption = "max_tokens" | "temperature" | "system" | "response_format";

const unsupported = /unsupported|not support|n't support|not enabled|not allowed|deprecated|only 1 is allowed/i;
const names: [RefusedOption, RegExp][] = [
  ["max_tokens", /max_tokens/],
  ["temperature", /temperature/i],
  ["system", /\bsystem\b|developer instruction/i],
];

/** Which of the options that were sent an error refuses. Going by the reply works for a model under any name. */
export function refusedOption(error: unknown, sent: readonly RefusedOption[]): RefusedOption | undefined {
  if (!isCallError(error)) return undefined;
  const { statusCode, responseBody: said = "" } = error;
  if (statusCode !== 400 && statusCode !== 422) return undefined;
  const named = unsupported.test(said) && names.find(([option, name]) => sent.includes(option) && name.test(said));
  if (named) return named[0];
  // Servers refuse a format in too many ways to list, so any other refusal is tried once without it.
  return sent.includes("response_format") ? "response_format" : undefined;
}
