import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { decodeBuffer } from "encoding-sniffer";

/** The encodings that an undeclared file may be in, by the detector's name and the web's. */
const legacyEncodings: Record<string, string> = {
  "utf-8": "utf-8",
  "windows-1252": "windows-1252",
  "windows-1251": "windows-1251",
  "windows-1253": "windows-1253",
  "windows-1255": "windows-1255",
  "windows-1256": "windows-1256",
  "koi8-r": "koi8-r",
  cp932: "shift_jis",
  "euc-jp": "euc-jp",
  gb18030: "gb18030",
  big5: "big5",
  cp949: "euc-kr",
};

/** Decodes as a browser does: by the BOM, the header, the markup's declaration, or else a detector. */
export function decodeText(content: Uint8Array, charset?: string): string {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  return decodeBuffer(bytes, {
    ...(charset && { transportLayerEncodingLabel: charset }),
    defaultEncoding: isUtf8(bytes) ? "utf-8" : detect(bytes),
  }).replace(/\r\n?/g, "\n");
}

function detect(bytes: Buffer): string {
  const detector: typeof import("jschardet") = createRequire(import.meta.url)("jschardet");
  const { encoding } = detector.detect(bytes, { detectEncodings: Object.keys(legacyEncodings) });
  return legacyEncodings[encoding?.toLowerCase() ?? ""] ?? "utf-8";
}

/** For a format that states its encoding itself. */
export function decodeAs(bytes: Buffer, encoding: string): string {
  return decodeBuffer(bytes, { userEncoding: encoding });
}
