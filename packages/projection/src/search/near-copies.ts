// Which entries a search shows only once. Hiding a different claim is worse than repeating one, so the rule is narrow.
import { type StoredEntry, textOf } from "@swarmboard/core";

/** Words and numbers, and the signs that change what they say, as in -5, $5, 5% and C++. */
const wordPattern = /-?\p{N}+(?:[.,:/]\p{N}+)*|[\p{L}\p{M}]+|[\p{S}%#?]/gu;
const articles = new Set(["a", "an", "the"]);
/** English words that add nothing to a claim. */
const fillers = new Set(
  "actually also basically clearly currently indeed inc corp ltd please really simply so that too very well".split(" "),
);

/** Equal for near copies: entries under the same key that differ only in case, spacing, punctuation or filler words. */
export function wordingOf({ key, body }: Pick<StoredEntry<unknown>, "key" | "body">): string {
  const text = textOf(body)
    .normalize("NFKC")
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, "");
  // A capital A inside a sentence is a name, as in "plan A".
  const isFiller = (word: string, at: number): boolean =>
    fillers.has(word.toLowerCase()) || articles.has(at === 0 ? word.toLowerCase() : word);
  const words = (text.match(wordPattern) ?? []).filter((word, at) => !isFiller(word, at));
  return `${JSON.stringify(key)} ${words.join(" ").toLowerCase()}`;
}
