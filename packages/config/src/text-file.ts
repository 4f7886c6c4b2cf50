import { isUtf8 } from "node:buffer";

const encodingsByMark: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** UTF-8, or UTF-16 with a byte order mark, as Windows tools save it. `badLine` is the first that is neither. */
export function decodeText(bytes: Buffer): { text: string; badLine?: number } {
  const text = new TextDecoder(encodingsByMark[bytes.toString("hex", 0, 2)]).decode(bytes);
  // UTF-16 without its mark is valid UTF-8, with a zero after each Latin letter.
  const bad = text.indexOf(isUtf8(bytes) ? "\0" : "\uFFFD");
  return bad < 0 ? { text } : { text, badLine: text.slice(0, bad).split("\n").length };
}
