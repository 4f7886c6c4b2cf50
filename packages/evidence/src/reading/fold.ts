const punctuation: Record<string, string> = {
  "‘": "'",
  "’": "'",
  "“": '"',
  "”": '"',
  "„": '"',
  "«": '"',
  "»": '"',
  "「": '"',
  "」": '"',
  "‐": "-",
  "‑": "-",
  "–": "-",
  "−": "-",
  "⁄": "/",
  "٫": ".",
  "٬": ",",
  "٪": "%",
  "\ufeff": " ",
  "\u200b": " ",
  // Kept apart from the ASCII comma, which may join two runs of digits into one number.
  "，": "，",
};

/** Code points of the zero in Arabic, Persian, Devanagari, Bengali and Thai. */
const zeros = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

/**
 * Lower-cases and removes differences of width, accent and typography.
 * Each UTF-16 unit maps to exactly one, so an offset in the result is an offset in the original.
 */
export function fold(text: string): string {
  return text
    .replace(/[\u0080-\u3020\ufe30-\uffef]/g, foldCharacter)
    .replace(/[A-Z]+/g, (run) => run.toLowerCase())
    .replace(/(?<=\d)·(?=\d)(?!10\^)/g, ".")
    .replace(/[\t\r\n]/g, " ");
}

function foldCharacter(character: string): string {
  const known = punctuation[character];
  if (known) return known;
  const code = character.charCodeAt(0);
  const zero = zeros.find((first) => code >= first && code <= first + 9);
  if (zero) return String(code - zero);
  if (/\p{No}|º/u.test(character)) return character;
  const plain = character
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
  return plain.length === 1 ? plain : character;
}

/** Whether the text is mainly in the Latin alphabet. One Chinese character says about as much as three letters. */
export function isLatin(text: string): boolean {
  const count = (letters: RegExp): number => text.match(letters)?.length ?? 0;
  return count(/\p{sc=Latin}/gu) >= 3 * count(/[^\P{L}\p{sc=Latin}]/gu);
}

/** Hides a span from later readers and keeps every offset. */
export function blank(text: string, start: number, end: number): string {
  return text.slice(0, start) + "\0".repeat(end - start) + text.slice(end);
}

export function blankAll(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => "\0".repeat(found.length));
}
