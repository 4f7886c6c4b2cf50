import type { Cell } from "../document.ts";

/** Which mark is the decimal one. */
export type DecimalMark = "." | ",";

/** What a file suggests, for a table whose own numbers do not settle it. */
export type DecimalHint = DecimalMark | "unknown";

const currency = String.raw`(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3} )`;
const magnitude = "(?:[kKmMbBT]|[mb]n|MM|[Mm]io|Mrd|mln|bln|tn)";
const figure = new RegExp(
  String.raw`^(?<lead>[(+\-−– ]{0,3}${currency}?[(+\-−– ]{0,3})(?<digits>[.,]?\d(?:[\d.,'’ ]*\d)?)` +
    String.raw`(?<tail> ?\)? ?(?:[%‰\p{Sc}]| (?!${magnitude}\)?$)\p{L}{1,3})?\)?[-−]?)[*†‡]*$`,
  "u",
);
const whole = {
  ".": /^(?:\d*|[1-9]\d{0,2}(?:(?:[,'’ ]\d{3})+|(?:,\d\d)+,\d{3}))$/,
  ",": /^(?:\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)$/,
};

interface ValuesByMark {
  ".": number | undefined;
  ",": number | undefined;
}

/** Sets each number's value by its column's convention, else its table's, else the file's. Cells that have a value
 *  keep it. */
export function readNumbers(rows: Cell[][], hint: DecimalHint | undefined): void {
  const doubtful: [cell: Cell, column: number, readings: ValuesByMark][] = [];
  const marks: Set<DecimalMark>[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      const readings = cell.value === undefined ? readingsOf(cell.text) : undefined;
      if (readings === undefined) return;
      const { ".": byPoint, ",": byComma } = readings;
      if (byPoint !== undefined && byComma !== undefined && byPoint !== byComma)
        doubtful.push([cell, column, readings]);
      else if (byPoint !== undefined || byComma !== undefined) {
        cell.value = byPoint ?? byComma ?? 0;
        if (byPoint === byComma) return;
        marks[column] ??= new Set();
        marks[column].add(byPoint === undefined ? "," : ".");
      }
    });
  }
  const tableMarks = new Set(marks.flatMap((column) => [...column]));
  for (const [cell, column, readings] of doubtful) {
    const seen = [...(marks[column] ?? tableMarks)];
    // With nothing to go by, 1,250 is taken as English writes it, while 1.250 is common in both conventions.
    const usual = hint ?? (cell.text.includes(",") ? "." : "unknown");
    const mark = seen.length > 1 ? "unknown" : (seen[0] ?? usual);
    if (mark === "unknown") cell.ambiguous = true;
    else cell.value = readings[mark] ?? 0;
  }
}

function readingsOf(text: string): ValuesByMark | undefined {
  const { lead = "", digits, tail = "" } = (text.length <= 40 && figure.exec(text)?.groups) || {};
  // A leading zero marks a code, and more than 15 digits would be rounded.
  if (digits === undefined || /^0\d/.test(digits) || digits.replace(/\D/g, "").length > 15) return undefined;
  const bracketed = lead.includes("(");
  if (bracketed !== tail.includes(")") || /^\((?:19|20)\d\d\)$/.test(text)) return undefined;
  const sign = (bracketed && !lead.includes("+")) || /[-−–]/.test(lead + tail) ? -1 : 1;
  const read = (mark: DecimalMark): number | undefined => {
    const [integer = "", fraction = "0", extra] = digits.split(mark);
    if (extra !== undefined || !whole[mark].test(integer) || /\D/.test(fraction)) return undefined;
    return sign * Number(`${integer.replace(/\D/g, "")}.${fraction}`) || 0;
  };
  return { ".": read("."), ",": read(",") };
}

/** The decimal mark of a language, such as `de-AT`. */
export function decimalMarkOf(language: string | undefined): DecimalMark | undefined {
  try {
    return language ? ((0.5).toLocaleString(language).includes(",") ? "," : ".") : undefined;
  } catch {
    return undefined;
  }
}
