const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const english = words("the of and to is was are were has have had for with that by at from it its on");
const german =
  words(`der die das und ist sind wurde wurden nicht mit von vom auf um im den dem des ein eine einen hat haben
  bei für zu zum zur sich rund prozent millionen milliarden mio mrd`);
const romance = words(`le la les du une est et pour que sur dans pas el los las del por con para una il di che de en y
  não uma milliards millones milhões milioni miliardi`);

/** `continental` is French, Spanish, Italian or Portuguese. Those and German write 1.234,5. */
export type Language = "english" | "german" | "continental" | "unknown";

/** Told from the commonest words, so a short or tabular text is `unknown`. Names such as Los Angeles do not count. */
export function languageOf(text: string): Language {
  const found = (text.charAt(0).toLowerCase() + text.slice(1)).match(/[A-Za-zÀ-ÿ]+/g) ?? [];
  const count = (list: Set<string>): number =>
    found.filter((word) => list.has(word.length > 4 || /^M/.test(word) ? word.toLowerCase() : word)).length;
  const umlauts = found.some((word) => /^[a-z]+[äöüß]/.test(word)) ? 1 : 0;
  const [inEnglish, inGerman, inRomance] = [count(english), count(german) + umlauts, count(romance)];
  if (Math.max(inGerman, inRomance) >= inEnglish + 2) return inGerman >= inRomance ? "german" : "continental";
  return inEnglish > 0 ? "english" : "unknown";
}

export function isForeign(language: Language): boolean {
  return language === "german" || language === "continental";
}
