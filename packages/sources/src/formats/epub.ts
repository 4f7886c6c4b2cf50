import type { DocumentBuilder } from "../layout/builder.ts";
import { child, childElements, descendants } from "../layout/markup.ts";
import { type Archive, resolvePart } from "./archive.ts";
import { readHtml } from "./html.ts";

export function readEpub(archive: Archive, builder: DocumentBuilder): void {
  const path = descendants(archive.xml("META-INF/container.xml"), "rootfile")[0]?.attributes["full-path"] ?? "";
  const book = archive.xml(path);
  const encryption = archive.has("META-INF/encryption.xml") ? archive.xml("META-INF/encryption.xml") : undefined;
  const encrypted = new Set(
    descendants(encryption, "CipherReference").map(({ attributes }) => resolvePart("", attributes.URI ?? "")),
  );
  const items = childElements(child(book, "manifest")).map(({ attributes }) => ({
    id: attributes.id,
    type: attributes["media-type"] ?? "",
    part: resolvePart(path, attributes.href ?? ""),
  }));
  const readable = ({ part }: { part: string }): boolean => archive.has(part) && !encrypted.has(part);
  const sheets = items
    .filter((item) => item.type === "text/css" && readable(item))
    .map(({ part }) => archive.text(part));
  const record = builder.newRecord();
  for (const { name, children } of childElements(child(book, "metadata"))) {
    if (["title", "creator", "publisher", "date"].includes(name))
      builder.field(name, String(children[0] ?? ""), record);
  }
  for (const { attributes } of childElements(child(book, "spine"))) {
    const item = items.find(({ id }) => id === attributes.idref);
    // A chapter's title element is not shown, and would end the headings of the part that it is in.
    if (item?.type.includes("html") && readable(item))
      readHtml(archive.text(item.part).replace(/<title>[^<]*<\/title>/, ""), builder, sheets);
    else builder.unread(`the chapter ${item?.part ?? attributes.idref} is encrypted, missing or not text`);
  }
}
