import type { Validators } from "../source.ts";
import type { Reply } from "./request.ts";

const validatorCharsMax = 500;

export function validatorsOf({ href: url }: URL, { headers }: Reply): Validators | undefined {
  const { etag, "last-modified": modified = "", date } = headers;
  // The time is in whole seconds, so a page fetched in the second of its change could change again unseen.
  const isSettled = Date.parse(modified) <= (date ? Date.parse(date) : Date.now()) - 1000;
  const validators = {
    ...(etag && etag.length <= validatorCharsMax && { etag }),
    ...(isSettled && modified.length <= validatorCharsMax && { lastModified: modified }),
  };
  return Object.keys(validators).length > 0 ? { url, ...validators } : undefined;
}

export function conditionsFor(url: URL, validators: Validators | undefined): Record<string, string> | undefined {
  if (validators?.url !== url.href) return undefined;
  const { etag, lastModified } = validators;
  return { ...(etag && { "if-none-match": etag }), ...(lastModified && { "if-modified-since": lastModified }) };
}
