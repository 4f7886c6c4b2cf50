/** Converts UTF-16 with a byte order mark, as Windows PowerShell saves it. Other bytes pass unchanged. */
export async function* asUtf8(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let convert: ((chunk: Buffer) => Buffer) | undefined;
  for await (const chunk of input) {
    if (!convert) {
      const decoder =
        chunk[0] === 0xff || chunk[0] === 0xfe
          ? new TextDecoder(chunk[0] === 0xff ? "utf-16le" : "utf-16be")
          : undefined;
      convert = (bytes) => (decoder ? Buffer.from(decoder.decode(bytes, { stream: true })) : bytes);
    }
    yield convert(chunk);
  }
}
