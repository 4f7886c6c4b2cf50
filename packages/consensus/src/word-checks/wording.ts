// Splits text into sentences, words and phrases for the text checks. It works on any script; only the stemming and
// the list of plain words favour English.

export interface Sentence {
  /** Stems, numbers included. */
  words: string[];
  /** `phrases[i]` is `words[i]` with its two neighbours. */
  phrases: string[];
  text: string;
}

const stemLength = 5;
export const frameLength = 4;
const unspaced = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Thai}";
const wordPattern = new RegExp(
  `[${unspaced}\\p{Emoji_Presentation}]|(?:(?![${unspaced}])[\\p{L}\\p{M}])+|\\p{N}+`,
  "gu",
);
const sentenceEnd = /(?<=[.!?])["')\]]*\s+|[\n。！？]+|",?\s*$|"\s*:\s*"/mu;

/** Grammar, and the words in which any argument is conducted. They say nothing about what a text is about. */
const plainWords = new Set(
  wordsOf(`a about above after again all also an and any are as at be because been before being below between both but
    by can cannot could did do does each either for from further get gives had has have he hence her here him his how
    however if in into is it its just let may me might more most must my need neither no nor not now of on once one
    only or other our out over same she should since so some such than that the their them then there therefore these
    they this those through thus to two under until up us use used using very was we were what when where which while
    who why will with would you your answer reasoning question problem solution solve step first second third next
    finally final find determine calculate result total correct option given following think json break down carefully approach
    check consider note know need see way well`),
);

export function sentencesOf(text: string): Sentence[] {
  return (
    text
      // Models often answer inside a JSON string, where a line break is spelled out.
      .replace(/\\n(?![a-z])/g, "\n")
      .split(sentenceEnd)
      .map((sentence) => {
        const words = wordsOf(sentence);
        const phrases = words.map((word, at) => `${words[at - 1] ?? ""} ${word} ${words[at + 1] ?? ""}`);
        return { words, phrases, text: sentence.trim() };
      })
      .filter(({ words }) => words.length > 0)
  );
}

export function wordsOf(text: string): string[] {
  const plain = text
    .normalize("NFKC")
    // What a reader cannot see must not split a word.
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/\\[a-z]+|<\/s>/g, " ")
    .toLowerCase();
  return (plain.match(wordPattern) ?? []).map(stemOf);
}

/**
 * A sentence's form, in overlapping pieces: `frames[i]` starts at the word before `words[i]`. The question's own words
 * are blanked, so a template has the same frames whatever it is filled with.
 */
export function framesOf(words: readonly string[], asked: ReadonlySet<string>): string[] {
  const form = ["", ...words.map((word) => (isSlot(word, asked) ? "_" : word)), ""];
  return form.slice(frameLength - 1).map((_, at) => form.slice(at, at + frameLength).join(" "));
}

export function isSlot(word: string, asked: ReadonlySet<string>): boolean {
  return asked.has(word) && isTopical(word);
}

/** False for plain words, numbers and one-letter variables. */
export function isTopical(word: string): boolean {
  return !plainWords.has(word) && !isNumber(word) && !/^[a-z]$/.test(word);
}

export function isNumber(word: string): boolean {
  return /^\p{N}/u.test(word);
}

function stemOf(word: string): string {
  if (word.length <= 3 || isNumber(word)) return word;
  return word.replace(/(?<=...)(ing|ed|es|e|s)$/, "").slice(0, stemLength);
}
