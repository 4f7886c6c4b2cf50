// Characters that a model reads and a person does not see, or that reorder what the person sees.

const hidden = /(?![\t\n\r\f])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cs}\ufff9-\ufffb]/u.source;
const otherScript = /[^\p{sc=Latin}\P{L}]|[^\p{sc=Inherited}\P{M}]|[\u064b-\u065f]|\p{ExtPict}|\p{EMod}/u.source;
const rightToLeft = /(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u.source;

/** Where writing needs such a character. Each stands alone, so that a row of them cannot spell a message. */
const ordinary = [
  // The flags of England, Scotland and Wales.
  /🏴\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}/u
    .source,
  // The form of an emoji, an ideograph or a Mongolian letter.
  String.raw`(?<=\p{ExtPict})[\ufe0e\ufe0f]|(?<=[\d#*])\ufe0f(?=\u20e3)|(?<=\p{ExtPict}\ufe0f)\u200d`,
  String.raw`(?<=\p{sc=Han})\p{VS}|(?<=\p{sc=Mongolian})(?<!${hidden})[\u180b-\u180f]`,
  // Joiners and word breaks, as in Persian, Hindi, Thai and emoji.
  String.raw`[\u200b-\u200d\u2060\u034f](?:(?<=(?:${otherScript}).)(?<!${hidden}.)|(?=${otherScript})(?!${hidden}))`,
  // A direction mark near right-to-left letters, unless it splits a number.
  String.raw`[\u200e\u200f\u061c](?<!${hidden}.)(?!(?<=\p{N}.)\p{N})` +
    String.raw`(?:(?<=${rightToLeft}\P{L}{1,40})|(?=\P{L}{0,40}${rightToLeft}))`,
  // A soft hyphen in a word, and a byte order mark.
  String.raw`(?<=\p{L})\u00ad(?=\p{L})|^\ufeff`,
].join("|");

const anyHidden = new RegExp(hidden, "u");
const ordinaryOrHidden = new RegExp(`${ordinary}|(${hidden})`, "gu");

/** Such as `[U+202E]24[U+202C]%`, which would otherwise read as 42%. */
export function withHiddenMarked(text: string): string {
  const code = (character: string): string => (character.codePointAt(0) as number).toString(16).toUpperCase();
  return replaceHidden(text, (character) => `[U+${code(character).padStart(4, "0")}]`);
}

export function withoutHidden(text: string): string {
  return replaceHidden(text, () => "");
}

function replaceHidden(text: string, replace: (character: string) => string): string {
  if (!anyHidden.test(text)) return text;
  return text.replace(ordinaryOrHidden, (found, character?: string) => (character ? replace(character) : found));
}
