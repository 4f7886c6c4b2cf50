// How text becomes the words that are indexed and looked up. Raise `SearchIndex.version` after a change to `wordsOf`.
import type { Json } from "@swarmboard/core";
import { stemmer } from "stemmer";

const cjk = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
const unspaced = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const wordLengthMax = 200;
const letter = String.raw`(?![${cjk}${unspaced}])[\p{L}\p{M}\p{N}]`;
/** The segmenter's time grows with the square of its input, hence the limit on a run. */
const runPattern = new RegExp(
  String.raw`([${cjk}]+)|([${unspaced}]{1,2000})|(?:${letter}|(?<=\d)[.,](?=\d)){1,${wordLengthMax}}|\p{Extended_Pictographic}`,
  "gu",
);
/** For ASCII it finds the same words several times faster, but has no limit on their length. */
const asciiWordPattern = /[a-z\d]+(?:[.,](?<=\d.)\d[a-z\d]*)*/g;
const figurePattern = /^v?(\d[\d.,]*)[a-z]{0,4}$/;
const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel signs, soft hyphens, joiners and variation selectors. */
const ignoredPattern =
  /[\u0300-\u036f]|[\u0591-\u05bd\u05c1\u05c2]|[\u064b-\u065f\u0670]|[\ufe00-\ufe0f]|[\u00ad\u0640\u200c]|\u200d/g;
/** Letters that Unicode does not split into a base and an accent. */
const plainLetters: Record<string, string> = {
  ...{ ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ł: "l", ı: "i", ħ: "h" },
  ...{ ς: "σ", ة: "ه", ى: "ي", ی: "ي", ک: "ك" },
};
const plainLetterPattern = new RegExp(`[${Object.keys(plainLetters).join("")}]`, "g");
/** Thai and Lao letters that NFKD splits and NFC does not rejoin. The segmenter's dictionaries have them whole. */
const wholeLetters = new Map([..."\u0e33\u0eb3\u0edc\u0edd"].map((whole) => [whole.normalize("NFKD"), whole]));
const splitLetterPattern = new RegExp([...wholeLetters.keys()].join("|"), "g");

/** Left out of a question, unless it has no other words. In other languages, BM25 alone discounts common words. */
const stopWords = new Set(
  `a about after all also am an and any are as at be been before being both but by can could d did do does doing during
  each for from had has have having he her here hers him his how i if in into is it its just ll m me more most my no nor
  not of on once or other our out over re s she should so some such t than that the their them then there these they this
  those through to too until up us ve very was we were what when where which while who whom whose why will with would you
  your 的 了 是 在 有 和 与 吗 呢 吧 我 你 他 她 它 这 那 哪 谁 个 不 也 都 就 何`.split(/\s+/),
);

/** Case, character width and accents do not count, and nor do the commas in 1,200. */
export function foldText(text: string): string {
  const plain = isAscii(text)
    ? text.toLowerCase()
    : text
        .normalize("NFKD")
        .toLowerCase()
        .replace(ignoredPattern, "")
        .normalize("NFC")
        .replace(splitLetterPattern, (parts) => wholeLetters.get(parts) as string)
        .replace(plainLetterPattern, (mark) => plainLetters[mark] as string);
  return withoutThousandsCommas(plain);
}

export function withoutThousandsCommas(text: string): string {
  // The comma comes first in the pattern, so that the engine can skip to it.
  return text.replace(/,(?<=\d,)(?=\d{3}(?!\d))/g, "");
}

/**
 * Chinese, Japanese and Korean give each character and each pair of them, since a dictionary would cut a name one way
 * in an entry and another way in a question.
 */
export function wordsOf(text: string): string[] {
  return withBareFigures(split(text, (run) => [...run, ...pairsOf(run)]));
}

/** The words that an entry must all have to hold this text. */
export function requiredWords(query: string): string[] {
  return [...new Set(split(query, (run) => ([...run].length === 1 ? [run] : pairsOf(run))))];
}

/** The words by which a question is ranked. */
export function questionWords(query: string): string[] {
  const loneCharacters = (run: string): string[] => segmentsOf(run).filter((word) => /^\p{sc=Han}$/u.test(word));
  const words = split(query, (run) => ([...run].length === 1 ? [run] : [...pairsOf(run), ...loneCharacters(run)]));
  // "IT" and "WHO" are names.
  const capitals = /\p{Ll}/u.test(query) ? (query.match(/\b[A-Z]{2,}\b/g) ?? []).map(foldText) : [];
  const telling = words.filter((word) => !stopWords.has(word) || capitals.includes(word));
  return [...new Set(withBareFigures(telling.length > 0 ? telling : words))];
}

/** Porter's stem for English. Cyrillic and Greek words lose their last vowels, and Arabic ones their article. */
export function stemOf(word: string): string {
  if (/^[a-z]+$/.test(word)) return stemmer(word);
  return word.replace(/(?<=.{3})[аеиоуыьэюяіαεηιουω]{1,2}$|^(?:[وبكف]?ال|لل)(?=.{2})/u, "");
}

/** A body's values. A number or a boolean comes with the name of its field, without which it means nothing. */
export function textsOf(value: Json, field = ""): string[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => textsOf(item, field));
  if (typeof value === "object") return Object.entries(value).flatMap(([name, item]) => textsOf(item, name));
  return [typeof value === "string" ? value : `${field} ${value}`.trim()];
}

function split(text: string, splitCjk: (run: string) => string[]): string[] {
  const folded = foldText(text);
  const words = isAscii(folded) ? (folded.match(asciiWordPattern) ?? []) : undefined;
  if (words?.every((word) => word.length <= wordLengthMax)) return words;
  return [...folded.matchAll(runPattern)].flatMap(([word, cjkRun, unspacedRun]) => {
    if (cjkRun) return splitCjk(cjkRun);
    return unspacedRun ? segmentsOf(unspacedRun) : word;
  });
}

/** Adds the figure of each word such as 4.2M, 50ms or v1.2, which another text may write apart from its unit. */
function withBareFigures(words: string[]): string[] {
  const figures: string[] = [];
  for (const word of words) {
    // Most words start with a letter, and this test is much cheaper than the pattern.
    if (word.charAt(0) > "9" && word.charAt(0) !== "v") continue;
    const figure = figurePattern.exec(word)?.[1];
    if (figure && figure !== word) figures.push(figure);
  }
  return figures.length > 0 ? words.concat(figures) : words;
}

function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

function segmentsOf(run: string): string[] {
  return Array.from(segmenter.segment(run), ({ segment }) => segment);
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((character, at) => characters[at] + character);
}
