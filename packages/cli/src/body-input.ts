import { buffer } from "node:stream/consumers";
import { decodeText } from "@swarmboard/config";
import { BoardError, type Json, messageOf } from "@swarmboard/core";

/** The body that a command was given: `{ text }` from its argument or standard input, or `--body` as JSON. */
export async function bodyOf(text: string | undefined, json: string | undefined): Promise<Json> {
  if ((text === undefined) === (json === undefined))
    throw new BoardError(
      "bad_argument",
      `Give the text, or --body with JSON${text === undefined ? "" : ", not both"}.`,
    );
  const given = text ?? json ?? "";
  const content = given === "-" ? decode(await buffer(process.stdin)) : given;
  if (content.trim() === "") throw new BoardError("bad_body", "The text is empty.");
  if (text !== undefined) return { text: content };
  try {
    return JSON.parse(content) as Json;
  } catch (error) {
    throw new BoardError("bad_body", `--body is not JSON: ${messageOf(error)}.`);
  }
}

function decode(bytes: Buffer): string {
  const { text, badLine } = decodeText(bytes);
  if (badLine) throw new BoardError("bad_body", `Line ${badLine} of standard input is not UTF-8. Convert it first.`);
  return text.replace(/\r?\n$/, "");
}
