// Numbers as people write them, in folded text: digits in several conventions, English words and Chinese numerals.

export interface Numeral {
  value: number;
  /** The place value of the last digit written: 0.1 for `4.2`, 100 for `12.5k`. */
  step: number;
  /** The other reading of an ambiguous form such as `12.500`. */
  alternative?: number;
  spelled: boolean;
}

const small = (
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
  "seventeen eighteen nineteen"
).split(" ");
const tens = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const denominators: Record<string, number> = { third: 3, quarter: 4, fourth: 4, fifth: 5, tenth: 10 };
const hanDigits = "零一二三四五六七八九";

export const ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(" ");

export const scales = new Map<string, number>(
  Object.entries({
    ...{ dozen: 12, hundred: 100, thousand: 1e3, k: 1e3, lakh: 1e5, crore: 1e7 },
    ...{ million: 1e6, mln: 1e6, mn: 1e6, mio: 1e6, billion: 1e9, bln: 1e9, bn: 1e9, trillion: 1e12, tn: 1e12 },
    ...{ tausend: 1e3, tsd: 1e3, millionen: 1e6, milliarde: 1e9, milliarden: 1e9, mrd: 1e9, billionen: 1e12 },
    ...{ millions: 1e6, milliard: 1e9, milliards: 1e9, millon: 1e6, millones: 1e6, "mil millones": 1e9 },
    ...{ milioni: 1e6, miliardi: 1e9, milhoes: 1e6, bilhoes: 1e9, тыс: 1e3, млн: 1e6, млрд: 1e9 },
    ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 百万: 1e6, 千万: 1e7, 亿: 1e8, 億: 1e8, 千亿: 1e11, 万亿: 1e12 },
  }),
);

const underHundred = `(?:(?:${tens.join("|")})(?:[- ](?:${small.slice(1, 10).join("|")}))?|${small.join("|")})\\b`;
const underThousand = `${underHundred}(?: hundred\\b(?:(?: and)? ${underHundred})?)?`;

export const numeralPattern = [
  String.raw`(?:\d{1,3}(?:\.\d{1,12})? ?[x×*·] ?)?10(?:\^-?\d{1,2}|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})`,
  String.raw`\b(?:one|two|three|four|nine) in (?:${small.slice(2, 11).join("|")})\b`,
  String.raw`(?:\d{1,3}[ -])?[1-9]/(?:[2-68]|16)(?![\d/])`,
  String.raw`(?:\d{1,3} ?)?[¼½¾⅓⅔]`,
  String.raw`\d{1,3}(?:,\d{2}){0,3}(?:[,']\d{3}){1,6}(?:\.\d{1,12})?(?!\d)`,
  String.raw`\d{1,3}(?:(?:\.\d{3}){1,6},\d{1,2}|(?:\.\d{3}){2,6})(?!\d)`,
  String.raw`[1-9]\d{0,2}(?: \d{3}){1,4}(?:,\d{1,2})?(?![\d%]|[.,]\d)`,
  String.raw`(?<!\d,)\d{1,3},\d{1,2}(?![\d]|[.,]\d)`,
  String.raw`\d{1,4}(?:万|亿)\d{1,4}(?:千|万)?(?![\d.])`,
  String.raw`\d{1,30}(?:\.\d{1,30})?(?:e[-+]?\d{1,2}(?![\da-z]))?`,
  String.raw`(?<![\w.)%])\.\d{1,12}`,
  String.raw`\b(?:a|one|two|three|four)[- ](?:third|quarter|fourth|fifth|tenth)s?\b(?= of\b)`,
  String.raw`\b(?:two|three|four)-(?:third|quarter|fifth)s\b|\bone-(?:third|quarter|fifth)\b`,
  String.raw`\b${underThousand}(?: thousand,?(?: and)? ${underThousand}| and (?:a )?half| point(?: ${underHundred}){1,3})?`,
  String.raw`\b(?:half an?|a)(?= (?:dozen|hundred|thousand|million|billion|trillion)\b)`,
  String.raw`\bhalf(?: an?(?= (?:hour|day|year|mile|inch|cup)\b))?\b`,
  String.raw`\ban?(?= (?:hour|day|week|month|year) and a half)`,
  String.raw`(?<=\b(?:for|about|within|than|over|after|takes?|took) )an?(?= (?:minute|hour|day|week|month|year|decade)\b)`,
  "[一二两三四五六七八九十]{1,2}分之[一二三四五六七八九]",
  "[零一二两三四五六七八九十][零〇一二两三四五六七八九十百千万亿]{0,15}(?:点[零一二三四五六七八九]{1,6})?",
].join("|");

/** Reads text that matched `numeralPattern`. */
export function readNumeral(text: string): Numeral {
  if (/[\d¼½¾⅓⅔]/.test(text)) return readDigits(text);
  const value = /[a-z]/.test(text) ? readEnglish(text) : readChinese(text);
  return { value, step: Number.isInteger(value) ? 1 : 0.01, spelled: true };
}

function readDigits(text: string): Numeral {
  const power = /^(?:([\d.]+) ?[x×*·] ?)?10(\^.+|[^\d.,' /e万亿]+)$/.exec(text);
  if (power && /[\^⁰¹²³⁴⁵⁶⁷⁸⁹]/.test(text)) {
    const exponent = power[2]?.normalize("NFKD").replace("^", "").replace("−", "-");
    const { value, step } = readDigits(power[1] ?? "1");
    return { value: Number(`${value}e${exponent}`), step: step * 10 ** Number(exponent), spelled: false };
  }
  const fraction = /^(?:(\d+)[ -])?(\d)[/⁄](\d+)$/.exec(
    text
      .replace(/ ?([¼½¾⅓⅔])/, " $1")
      .normalize("NFKD")
      .trim(),
  );
  if (fraction) {
    return { value: Number(fraction[1] ?? 0) + Number(fraction[2]) / Number(fraction[3]), step: 0.01, spelled: false };
  }
  const mixed = /^(\d+)([万亿])(\d+)([千万]?)$/.exec(text);
  if (mixed) {
    const [high = 1, low = 1] = [scales.get(mixed[2] ?? ""), scales.get(mixed[4] ?? "")];
    return { value: Number(mixed[1]) * high + Number(mixed[3]) * low, step: low, spelled: false };
  }
  const commaIsDecimal = /,\d{1,2}$|^0,|\.\d{3}\./.test(text);
  const plain = commaIsDecimal ? text.replace(/[. ]/g, "").replace(",", ".") : text.replace(/[,' ]/g, "");
  const numeral = { value: Number(plain), step: 10 ** -(/\.(\d+)/.exec(plain)?.[1]?.length ?? 0), spelled: false };
  return /^[1-9]\d{0,2}\.\d{3}$/.test(text) ? { ...numeral, alternative: Number(text.replace(".", "")) } : numeral;
}

function readEnglish(text: string): number {
  const [whole = "", decimals] = text.split(" point ");
  if (decimals) return Number(`${readEnglish(whole)}.${decimals.split(" ").map(readEnglish).join("")}`);
  const [share = "", outOf] = text.split(" in ");
  if (outOf) return readEnglish(share) / readEnglish(outOf);
  if (text.startsWith("half")) return 0.5;
  let [total, group] = [0, text.startsWith("a") ? 1 : 0];
  for (const word of text.split(/[-, ]+/)) {
    if (small.includes(word)) group += small.indexOf(word);
    else if (tens.includes(word)) group += 20 + 10 * tens.indexOf(word);
    else if (word === "hundred") group *= 100;
    else if (word === "thousand") [total, group] = [group * 1000, 0];
    else if (word === "half") group += 0.5;
    else group /= denominators[word.replace(/s$/, "")] ?? 1;
  }
  return total + group;
}

function readChinese(written: string): number {
  const text = written.replaceAll("两", "二").replaceAll("〇", "零");
  const [denominator = "", numerator] = text.split("分之");
  if (numerator) return readChinese(numerator) / readChinese(denominator);
  const [whole = "", decimals] = text.split("点");
  const inSequence = (digits: string): string => [...digits].map((digit) => hanDigits.indexOf(digit)).join("");
  if (decimals) return Number(`${readChinese(whole)}.${inSequence(decimals)}`);
  if (!/[十百千万亿]/.test(text)) return Number(inSequence(text));
  let [total, group, digit, place] = [0, 0, 0, 10];
  for (const character of text) {
    const scale = scales.get(character);
    if (!scale) digit = hanDigits.indexOf(character);
    else if (scale < 1e4) [group, digit] = [group + (digit || 1) * scale, 0];
    else if (scale > total) [total, group, digit] = [(total + group + digit) * scale, 0, 0];
    else [total, group, digit] = [total + (group + digit) * scale, 0, 0];
    // A last digit takes the next place down (一万二 is 12,000) unless 零 comes before it.
    if (scale || character === "零") place = scale ?? 10;
  }
  return total + group + (digit * place) / 10;
}
