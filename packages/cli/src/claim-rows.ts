import { isUtf8 } from "node:buffer";
import { asUtf8 } from "./utf8.ts";

export type ClaimRow = { line: number } & (
  | { id: unknown; source: string; claim: string; question: string | undefined }
  | { problem: string }
);

const lineBytesMax = 64 * 1024 * 1024;

/** Reads JSON Lines of `{id, source, claim}` as they arrive. A row without an id gets its line number. */
export async function* readClaimRows(input: AsyncIterable<Buffer>): AsyncGenerator<ClaimRow> {
  let line = 0;
  for await (const bytes of lines(asUtf8(input))) {
    line += 1;
    if (!bytes) yield { line, problem: `the line is over ${lineBytesMax / 1024 / 1024} MiB` };
    else if (line === 1 && bytes.includes(0)) {
      return yield { line, problem: "the file is binary, or UTF-16 without a byte order mark; save it as UTF-8" };
    } else if (!isUtf8(bytes)) yield { line, problem: "the line is not UTF-8; save the file as UTF-8" };
    else {
      // This also drops a byte order mark, which files joined with `cat` have on later lines too.
      const text = bytes.toString().trim();
      if (line === 1 && /^\[\s*(?:\{|$)/.test(text)) {
        return yield { line, problem: "the file is a JSON array; turn it into JSON Lines, as with jq -c '.[]'" };
      }
      if (text !== "") yield parseRow(text, line);
    }
  }
}

function parseRow(text: string, line: number): ClaimRow {
  let row: unknown;
  try {
    row = JSON.parse(text);
  } catch {
    return { line, problem: "not valid JSON; write one whole {id, source, claim} object on each line" };
  }
  if (typeof row !== "object" || row === null || Array.isArray(row)) {
    return { line, problem: "not a JSON object; write one {id, source, claim} object on each line" };
  }
  const { id = line, source, claim, question: asked } = row as Record<string, unknown>;
  const question = typeof asked === "string" ? asked : undefined;
  if (typeof claim !== "string")
    return { line, problem: `"claim" is ${claim === undefined ? "missing" : "not a string"}` };
  if (typeof id === "number" && Math.abs(id) > Number.MAX_SAFE_INTEGER) {
    return { line, problem: '"id" has too many digits to keep as a number; put it in quotes' };
  }
  if (typeof source === "string" && /^(?:https?:\/\/|file:)\S+$/.test(source.trim())) {
    return { line, problem: '"source" is an address, which check does not fetch; give the text itself' };
  }
  if (typeof source === "string") return { line, id, source, claim, question };
  if (typeof source === "object" && source !== null)
    return { line, id, source: JSON.stringify(source), claim, question };
  return { line, problem: `"source" is ${source === undefined ? "missing" : "not text"}` };
}

/** Lines that end in LF, CRLF or CR. One that is too long comes as nothing, and is never held in memory. */
async function* lines(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer | undefined> {
  let pending: string | undefined = "";
  let endedInReturn = false;
  for await (const chunk of input) {
    // Latin-1 maps bytes to characters one to one.
    const text: string = chunk.toString("latin1", endedInReturn && chunk[0] === 0x0a ? 1 : 0);
    endedInReturn = text.endsWith("\r");
    for (const [at, piece] of text.split(/\r\n?|\n/).entries()) {
      if (at > 0) {
        yield pending === undefined ? undefined : Buffer.from(pending, "latin1");
        pending = "";
      }
      pending = pending === undefined || pending.length + piece.length > lineBytesMax ? undefined : pending + piece;
    }
  }
  yield pending === undefined ? undefined : Buffer.from(pending, "latin1");
}
