// Makes small files of the formats that the source reader parses.
import { deflateSync } from "node:zlib";
import { zipSync } from "fflate";

const helvetica = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>";

/** Draws 10-point text, `y` points up the page. The font B is bold. */
export const show = (x: number, y: number, text: string, font = "F 10"): string =>
  `BT /${font} Tf ${x} ${y} Td (${text.replace(/[()]/g, "\\$&")}) Tj ET\n`;

/** Draws rows of cells 15 points apart, each cell starting at its column's `x`. */
export const showRows = (top: number, columns: number[], rows: string[][]): string =>
  rows
    .flatMap((row, line) => row.map((text, at) => (text ? show(columns[at] ?? 0, top - 15 * line, text) : "")))
    .join("");

export function pdf(pages: (string | Buffer)[], { font = helvetica, annotations = "" } = {}): Buffer {
  const fonts = `/F 3 0 R/B ${helvetica.replace("Helvetica", "Helvetica-Bold")}`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, n) => `${4 + 2 * n} 0 R`).join(" ")}]>>`,
    font,
    ...pages.flatMap((page, n) => {
      const stream = deflateSync(page, { level: 1 }).toString("latin1");
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<${fonts}>>>>/Annots[${annotations}]/Contents ${5 + 2 * n} 0 R>>`,
        `<</Length ${stream.length}/Filter/FlateDecode>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, n) => {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${n + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + index + trailer, "latin1");
}

export function zip(parts: Record<string, string>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, Buffer.from(text)])), {
    level: 1,
  });
}

/** An Office file's list of links. Each is its own id, and is named after its type. */
export function links(...parts: string[]): string {
  const link = (part: string): string =>
    `<Relationship Id="${part}" Type="x/${/(\w+?)\d*\.xml/.exec(part)?.[1]}" Target="${part}"/>`;
  return `<Relationships>${parts.map(link).join("")}</Relationships>`;
}

/** An Office file whose main part links to all the others, which are in its folder. */
export function office(main: string, xml: string, parts: Record<string, string> = {}): Uint8Array {
  const [folder, name] = main.split("/");
  return zip({
    "_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="${main}"/></Relationships>`,
    [main]: xml,
    [`${folder}/_rels/${name}.rels`]: links(...Object.keys(parts).filter((part) => part.endsWith(".xml"))),
    ...Object.fromEntries(Object.entries(parts).map(([part, text]) => [`${folder}/${part}`, text])),
  });
}

/** A row of a worksheet. A cell is text, a number, or a number and its style. */
export function sheetRow(number: number, cells: (string | number | [number, number])[], attributes = ""): string {
  const xml = cells.map((cell, column) => {
    const at = `r="${String.fromCharCode(65 + column)}${number}"`;
    if (typeof cell === "string") return cell && `<c ${at} t="inlineStr"><is><t>${cell}</t></is></c>`;
    const [value, style = 0] = [cell].flat();
    return `<c ${at} s="${style}"><v>${value}</v></c>`;
  });
  return `<row r="${number}" ${attributes}>${xml.join("")}</row>`;
}

export function xlsx(rows: string, after = "", parts: Record<string, string> = {}): Uint8Array {
  return office("xl/workbook.xml", '<workbook><sheets><sheet name="Sales" r:id="worksheet.xml"/></sheets></workbook>', {
    "worksheet.xml": `<worksheet><sheetData>${rows}</sheetData>${after}</worksheet>`,
    ...parts,
  });
}
