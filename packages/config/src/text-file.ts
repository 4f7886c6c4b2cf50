/** UTF-8, or UTF-16 with a byte order mark, as Windows tools save it. `badLine` is the first that is neither. */
export function decodeText(bytes: Buffer): { text: string; badLine?: number } {
  const mark = bytes.subarray(0, 2).toString("hex");
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  const upTo = (text: string, sign: string) => ({ text, badLine: text.split(sign)[0]?.split("\n").length ?? 1 });
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-16 without its mark is valid UTF-8, with a zero after each Latin letter.
    return text.includes("\0") ? upTo(text, "\0") : { text };
  } catch {
    return upTo(new TextDecoder(encoding).decode(bytes), "\uFFFD");
  }
}
