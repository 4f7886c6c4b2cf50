// What a line of text looks like to a reader. Every format shares these rules.

export function oneLine(text: string): string {
  return text
    .replace(/[\u00ad\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Tidies each line of a cell, and drops the blank ones. */
export function cellText(text: string): string {
  return text.includes("\n") ? text.split("\n").map(oneLine).filter(Boolean).join("\n") : oneLine(text);
}

export function field(name: string | undefined, value: string): string {
  return name ? `${name.replace(/\s*[:：]$/, "")}: ${value}` : value;
}

/** A number, perhaps with a sign, a currency or a short unit. */
export function isFigure(text: string): boolean {
  return /^(?:[A-Z]{1,3}(?=\p{Sc})|[A-Z]{3} )?[^\p{L}\d]*\d\P{L}*(?:\p{L}{1,3}\.?)?$/u.test(text);
}

/** A figure that cannot be a column's name, as a year, a month or a range can. */
export function isAmount(text: string): boolean {
  return isFigure(text) && !/^(?:(?:19|20)\d\d(?:[-/–]\d{2,4}){0,2}[A-Z*]?|\d+(?:st|nd|rd|th))$/.test(text);
}

export function endsSentence(text: string): boolean {
  return /[.!?:。！？：]["”’')]?$/.test(text.slice(-2));
}

/** Short and unpunctuated, as a heading is that has no markup. */
export function looksLikeTitle(text: string, wordsMax: number): boolean {
  if (text.length > 12 * wordsMax || text.split(" ").length > wordsMax) return false;
  return /^[\p{Lu}\p{Lo}\d]/u.test(text) && !/[.,;!。]$|[:：=] ?\S|[\p{Sc}%]/u.test(text) && !isAmount(text);
}

export const bullet = /^[•▪◦●○■‣·–*+\uf0b7\uf0a7-]\s+/;
export const itemNumber = /^(?:\d{1,3}[.)]|\(?[a-z]\)|\(\d{1,3}\))\s/;

/** Whether the line below starts an item or a record of its own, however full the line above is. */
export function startsAnew(above: string, line: string): boolean {
  if (bullet.test(line) || itemNumber.test(line) || /^(?:[☐☑☒]|\[[ xX\d]+\])/.test(line)) return true;
  if (/^\p{L}[\p{L} _-]{0,30}: /u.test(line) && (/^\p{Lu}/u.test(line) || /^[^:]{1,31}: /.test(above))) return true;
  const endsInFigure = (text: string): boolean => /\d[%)]?(?: ?(?:\p{Sc}|[A-Z]{1,3}))?$/u.test(text.slice(-8));
  return endsInFigure(above) && (/^\d/.test(line) || endsInFigure(line));
}

/** The space between two wrapped lines. Chinese and Japanese have none, nor has a word broken at its hyphen. */
export function lineJoint(above: string): string {
  return /\S-$|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，。、；：]$/u.test(above.slice(-2)) ? "" : " ";
}

/** Marks raised text, which `resolveRaised` reads once the text around it is known. The marks are noncharacters. */
export const raisedStart = "\ufdd0";
export const raisedEnd = "\ufdd1";

/** Raised text is cents, a numerator, a power or a footnote mark. None may fuse with the number before it. */
export function resolveRaised(text: string): string {
  if (!text.includes(raisedStart)) return text;
  const joined = text.replaceAll(raisedEnd + raisedStart, "");
  return joined
    .replace(/\ufdd0([^\ufdd0\ufdd1]*)\ufdd1/g, (whole: string, mark: string, at: number) =>
      readRaised(joined.slice(Math.max(at - 24, 0), at), mark.trim(), joined.substr(at + whole.length, 3)),
    )
    .replace(/[\ufdd0\ufdd1]/g, "")
    .replace(/(?<=\d)⁄(?=\d)/g, "/");
}

function readRaised(before: string, mark: string, after: string): string {
  if (/^\d+$/.test(mark) && /^[⁄/]\d/.test(after)) return /\d$/.test(before) ? ` ${mark}` : mark;
  const isPrice = /\p{Sc}\ufdd1? ?(?:\d+|\d{1,3}(?:,\d{3})+)[.,]?$/u.test(before) || /^ ?\p{Sc}/u.test(after);
  if (isPrice && /^\d\d$/.test(mark) && /\d[.,]?$/.test(before)) return /\d$/.test(before) ? `.${mark}` : mark;
  const isBase = /(?:(?<![\d.,\p{Sc}])(?:10|\d)|(?<![\p{L}'’])(?:[kcmdµμ]?m|ft|in|mi|yd|kg|mol|\p{L}))$/u.test(before);
  if (/^[-−–+]?\d+(?:\.\d+)?$/.test(mark) && (isBase || /^\D/.test(mark))) return `^${mark.replace("–", "-")}`;
  if (isBase && /^[nkxi]$/.test(mark)) return `^${mark}`;
  const isFootnote = /^(?:\[.*\]|\(?\d[\d,–\- ]*\)?|\(?[a-d]\)?|[*†‡§]+)$/.test(mark);
  if (isFootnote) return /^[\p{L}\d]/u.test(after) ? " " : "";
  return /\d$/.test(before) && /^\d/.test(mark) ? ` ${mark}` : mark;
}
