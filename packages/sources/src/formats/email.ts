import PostalMime, { type Address } from "postal-mime";
import type { DocumentBuilder } from "../layout/builder.ts";
import type { Content } from "../source.ts";
import { readHtml } from "./html.ts";
import { readPlainText } from "./plain-text.ts";

export interface Email {
  /** Writes the headers and the body. */
  write(builder: DocumentBuilder): void;
  attachments: Content[];
}

/** Smaller pictures in the body are taken for logos and signatures. */
const inlinePictureBytesMin = 20_000;

export async function parseEmail(bytes: Uint8Array): Promise<Email> {
  const email = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  const people = (addresses: (Address | undefined)[] = []): string =>
    addresses
      .flatMap((one) => (one ? [[one.name, one.address && `<${one.address}>`].filter(Boolean).join(" ")] : []))
      .join(", ");
  const attachments = email.attachments.flatMap(({ content, filename, mimeType, related }): Content[] => {
    const data = typeof content === "string" ? Buffer.from(content) : new Uint8Array(content);
    const isOrnament = (related && data.length < inlinePictureBytesMin) || /signature$|css$|^font/.test(mimeType);
    return isOrnament ? [] : [{ finalUri: "", name: filename ?? mimeType, contentType: mimeType, bytes: data }];
  });
  const write = (builder: DocumentBuilder): void => {
    const record = builder.newRecord();
    const date = email.headers.find(({ key }) => key === "date")?.value;
    const headers = {
      Subject: email.subject,
      From: people([email.from]),
      To: people(email.to),
      Cc: people(email.cc),
      Date: date,
    };
    for (const [name, value] of Object.entries(headers)) builder.field(name, value ?? "", record);
    if (email.html) readHtml(email.html, builder);
    else readPlainText((email.text ?? "").replace(/\r\n?/g, "\n").replace(/^(?:> ?)+/gm, ""), builder);
  };
  return { write, attachments };
}
