import { format, isDateFormat } from "numfmt";
import type { DocumentBuilder } from "../../layout/builder.ts";
import { type GridCell, type GridRow, requireGridSize } from "../../layout/grid.ts";
import { child, childElements, descendants, type Element, textOf } from "../../layout/markup.ts";
import { writeMarkup } from "../../layout/markup-writer.ts";
import { cellText, raisedEnd, raisedStart, resolveRaised } from "../../layout/words.ts";
import type { Archive } from "../archive.ts";
import { graphicMarkup, isOn, linked, linksOf } from "./parts.ts";
import { writeSheet } from "./sheet.ts";

interface CellStyle {
  pattern: string;
  isDate: boolean;
  bold: boolean;
  struck: boolean;
}

interface Workbook {
  strings: string[];
  styles: CellStyle[];
  /** What to add to a date, for a workbook that counts from 1904. */
  dateOffset: number;
}

/** The number formats that a file may use without defining them. Dates are written one way, since theirs follow the reader's locale. */
const builtInPatterns: Record<string, string> = {
  1: "0",
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
  11: "0.00E+00",
  12: "# ?/?",
  13: "# ??/??",
  17: "mmm yyyy",
  18: "h:mm AM/PM",
  19: "h:mm:ss AM/PM",
  20: "h:mm",
  21: "h:mm:ss",
  22: "yyyy-mm-dd h:mm",
  37: "#,##0;(#,##0)",
  38: "#,##0;(#,##0)",
  39: "#,##0.00;(#,##0.00)",
  40: "#,##0.00;(#,##0.00)",
  45: "mm:ss",
  46: "[h]:mm:ss",
};
const builtInDate = /^(?:1[456]|2[7-9]|3[016]|5[0-8])$/;

/** Reads each visible sheet with its numbers as Excel shows them. */
export function readXlsx(archive: Archive, part: string, builder: DocumentBuilder): void {
  const links = linksOf(archive, part);
  const root = archive.xml(part);
  const strings: string[] = [];
  for (const link of links.filter(({ type }) => type === "sharedStrings")) {
    archive.xml(link.part, (closed) => closed.name === "si" && strings.push(richText(closed)) > 0);
  }
  const dateOffset = isSet(child(root, "workbookPr")?.attributes.date1904) ? 1462 : 0;
  const workbook = { strings, styles: stylesOf(linked(archive, links, "styles")), dateOffset };
  for (const { attributes } of childElements(child(root, "sheets"))) {
    const { name = "", state = "visible" } = attributes;
    builder.place = { sheet: name };
    const path = links.find(({ id }) => id === attributes[":id"])?.part ?? `for the sheet ${name}`;
    if (state !== "visible") builder.unread(`the sheet ${name} is hidden`);
    else
      writeSheet(
        name,
        readGrid(archive, path, workbook, (what) => builder.unread(`${what} of the sheet ${name}`)),
        builder,
        () => writeExtras(archive, path, name, builder),
      );
  }
}

function readGrid(archive: Archive, path: string, workbook: Workbook, skipped: (what: string) => void): GridRow[] {
  const grid: GridRow[] = [];
  const byNumber: GridRow[] = [];
  const hiddenColumns: [number, number][] = [];
  let [number, size] = [0, 0];
  const sheet = archive.xml(path, (closed) => {
    const { name, attributes } = closed;
    if (name === "col" && isSet(attributes.hidden))
      hiddenColumns.push([Number(attributes.min) - 1, Number(attributes.max) - 1]);
    if (name !== "row") return false;
    const previous = number;
    number = Number(attributes.r) || number + 1;
    const row: GridRow = [];
    let column = -1;
    for (const source of childElements(closed, "c")) {
      column = source.attributes.r ? position(source.attributes.r).column : column + 1;
      const cell = readCell(source, workbook);
      if (cell === undefined && child(source, "f") && source.attributes.t !== "str")
        skipped("formulas with no saved result");
      if (cell === undefined) continue;
      if (isSet(attributes.hidden) || hiddenColumns.some(([first, last]) => column >= first && column <= last))
        skipped("hidden rows or columns");
      else row[column] = cell;
    }
    size += row.length;
    requireGridSize(size);
    if (number > previous + 1) grid.push([]);
    if (row.length > 0 || (!isSet(attributes.hidden) && grid.at(-1)?.length)) grid.push(row.slice());
    if (row.length > 0) byNumber[number] = grid.at(-1) ?? [];
    return true;
  });
  for (const { attributes } of descendants(sheet, "mergeCell")) {
    const [from, to] = (attributes.ref ?? "").split(":").map(position);
    const cell = from && byNumber[from.row]?.[from.column];
    for (let at = from?.row ?? 0; cell && to && at <= Math.min(to.row, number); at++) {
      size += to.column - from.column + 1;
      requireGridSize(size);
      const row = byNumber[at] ?? [];
      for (let column = from.column; column <= to.column; column++) row[column] = cell;
    }
  }
  return grid;
}

function readCell(source: Element, { strings, styles, dateOffset }: Workbook): GridCell | undefined {
  const { t: type = "n", s = 0 } = source.attributes;
  const { pattern = "General", isDate, bold = false, struck } = styles[Number(s)] ?? {};
  const stored = textOf(child(source, "v"));
  if (struck || (stored === "" && type !== "inlineStr")) return undefined;
  if (type !== "n") {
    const text =
      type === "s"
        ? strings[Number(stored)]
        : type === "inlineStr"
          ? richText(child(source, "is"))
          : type === "b"
            ? stored === "1"
              ? "TRUE"
              : "FALSE"
            : cellText(stored);
    return text ? { text, bold } : undefined;
  }
  const number = Number(stored);
  if (pattern === "General") {
    // A narrow column would round further, but that depends on the font.
    const value = Number.isInteger(number) ? number : Number(number.toPrecision(15));
    return { text: String(value), bold, value };
  }
  const text = cellText(
    format(pattern, number + (isDate && number >= 1 ? dateOffset : 0), { throws: false, invalid: stored }),
  );
  // Formats are stored with a decimal point, whatever the locale, and some show a negative number only in red.
  const digits = isDate ? undefined : /^[^\d]*?(\d[\d,]*(?:\.\d+)?|\.\d+)\P{L}*$/u.exec(text)?.[1];
  if (digits === undefined || /\d[^\d,.]+\d/.test(text)) return { text, bold };
  const value = Math.sign(number) * Number(digits.replaceAll(",", "")) || 0;
  return { text: value < 0 && !/[-(−]/.test(text) ? `-${text}` : text, bold, value };
}

function stylesOf(styles: Element | undefined): CellStyle[] {
  const patterns = new Map(
    childElements(child(styles, "numFmts")).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  const fonts = childElements(child(styles, "fonts"));
  return childElements(child(styles, "cellXfs")).map(({ attributes: { numFmtId = "0", fontId = "0" } }) => {
    const pattern =
      patterns.get(numFmtId) ?? (builtInDate.test(numFmtId) ? "yyyy-mm-dd" : (builtInPatterns[numFmtId] ?? "General"));
    const font = fonts[Number(fontId)];
    return {
      pattern,
      isDate: isDateFormat(pattern),
      bold: isOn(child(font, "b")),
      struck: isOn(child(font, "strike")),
    };
  });
}

function richText(source: Element | undefined): string {
  const runs = childElements(source).map((run) => {
    if (run.name === "t") return textOf(run);
    const text = run.name === "r" && !isOn(child(run, "rPr", "strike")) ? textOf(child(run, "t")) : "";
    return child(run, "rPr", "vertAlign")?.attributes.val === "superscript" ? raisedStart + text + raisedEnd : text;
  });
  return cellText(resolveRaised(runs.join("")).replaceAll("_x000D_", ""));
}

/** Comments, text boxes and pictures. A chart only draws cells that have been read. */
function writeExtras(archive: Archive, path: string, name: string, builder: DocumentBuilder): void {
  const links = linksOf(archive, path);
  for (const comment of descendants(linked(archive, links, "comments"), "comment")) {
    builder.note(`Comment on ${comment.attributes.ref}: ${richText(child(comment, "text"))}`);
  }
  const drawing = linked(archive, links, "drawing");
  for (const line of descendants(drawing, "p")) builder.paragraph(descendants(line, "t").map(textOf).join(""));
  writeMarkup(
    descendants(drawing, "pic").flatMap((picture) => graphicMarkup(picture, archive, [], `on the sheet ${name}`)),
    builder,
  );
}

function position(reference: string): { column: number; row: number } {
  const [, letters = "A", digits] = /^\$?([A-Z]{1,3})\$?(\d+)/.exec(reference) ?? [];
  return {
    column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    row: Number(digits),
  };
}

function isSet(flag: string | undefined): boolean {
  return flag === "1" || flag === "true";
}
