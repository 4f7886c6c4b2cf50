// Which entries a search shows only once. Hiding a different claim is worse than repeating one, so the rule is narrow.
import { type StoredEntry, textOf } from "@swarmboard/core";
import { withoutThousandsCommas } from "./words.ts";

/** English words that add nothing to a claim. */
const fillers = "a an the actually also basically clearly currently indeed inc corp ltd please really simply that very";
const fillerPattern = new RegExp(` (?:(?:${fillers.replaceAll(" ", "|")}) )+`, "g");
/** Only what divides a sentence. Any other sign may be part of a figure or a formula, as in 4.2, 5', -$5 and a != b. */
const punctuationPattern = /[.,;:!。、](?![\d=])|["'“”‘’«»「」`](?<!\d.)|-(?<=\p{L}-)(?=\p{L})/gu;
/** A capital A is a name, as in "plan A", unless it opens a sentence. */
const letterAPattern = /\bA\b(?:(?<=[\w,] A)|(?! [a-z]))/g;

/** Equal for near copies: entries under the same key that differ only in case, spacing, punctuation or filler words. */
export function wordingOf({ key, body }: Pick<StoredEntry<unknown>, "key" | "body">): string {
  const text = withoutThousandsCommas(textOf(body).normalize("NFKC")).replace(letterAPattern, "Aa").toLowerCase();
  const words = ` ${text} `.replace(punctuationPattern, " ").replace(/\s{2,}|[^\S ]/g, " ");
  return JSON.stringify(key) + words.replace(fillerPattern, " ");
}
