import type { DocumentBuilder } from "../layout/builder.ts";
import type { Archive } from "./archive.ts";
import { readEpub } from "./epub.ts";
import { refusal } from "./media.ts";
import { readDocx } from "./office/docx.ts";
import { readOpenDocument } from "./office/opendocument.ts";
import { linksOf } from "./office/parts.ts";
import { readPptx } from "./office/pptx.ts";
import { readXlsx } from "./office/xlsx.ts";

const officeFormats = [
  { folder: "word/", read: readDocx, type: "wordprocessingml.document" },
  { folder: "xl/", read: readXlsx, type: "spreadsheetml.sheet" },
  { folder: "ppt/", read: readPptx, type: "presentationml.presentation" },
];

/** Reads the formats that are ZIP archives, by what is inside and whatever their name. Returns the media type. */
export function readZipped(archive: Archive, builder: DocumentBuilder): string {
  const main = linksOf(archive, "").find(({ type }) => type === "officeDocument")?.part ?? "";
  if (main.endsWith(".bin")) throw refusal("a binary Excel workbook (XLSB)", "Save it as XLSX.");
  const office = officeFormats.find(({ folder }) => main.startsWith(folder));
  if (office) {
    office.read(archive, main, builder);
    return `application/vnd.openxmlformats-officedocument.${office.type}`;
  }
  if (archive.has("META-INF/container.xml")) {
    readEpub(archive, builder);
    return "application/epub+zip";
  }
  const declared = archive.has("mimetype") ? archive.text("mimetype").trim().slice(0, 100) : "";
  if (declared.includes("opendocument")) {
    const manifest = archive.has("META-INF/manifest.xml") ? archive.text("META-INF/manifest.xml") : "";
    if (manifest.includes("encryption-data"))
      throw refusal("an OpenDocument file with a password", "Save it without one.");
    readOpenDocument(
      [...(archive.has("styles.xml") ? [archive.text("styles.xml")] : []), archive.text("content.xml")],
      builder,
    );
    return declared;
  }
  if (archive.has("Index/Document.iwa"))
    throw refusal("a Pages, Numbers or Keynote file", "Export it as PDF, DOCX or XLSX.");
  throw refusal("a ZIP archive", "Unpack it, and cite the file inside.");
}
