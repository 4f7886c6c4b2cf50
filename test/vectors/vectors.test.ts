// format-1.json is frozen: a release must read and reproduce these bytes. Never regenerate it.
import { readFileSync } from "node:fs";
import {
  addressOf,
  createSigner,
  decodeName,
  decodeRecord,
  encodeEntry,
  encodeName,
  hasValidSignature,
  pack,
  resourceName,
  Subjects,
  signRecord,
} from "@swarmboard/core";
import { expect, test } from "vitest";

const vectors = JSON.parse(readFileSync(new URL("format-1.json", import.meta.url), "utf8"));
const signer = createSigner(Buffer.from(vectors.seed, "hex"));
const subjects = new Subjects(vectors.board);
const signing = (writer) => ({
  boardId: vectors.boardId,
  writer,
  signer,
  time: vectors.time,
  salt: Buffer.from(vectors.salt, "hex"),
});
const decode = ({ seq, subject, bytes }) =>
  decodeRecord({ seq, subject, storedAt: vectors.time, data: Buffer.from(bytes, "hex") }, subjects, vectors.boardId);
const hex = (bytes) => Buffer.from(bytes).toString("hex");

test("the seed gives the public key", () => {
  expect(signer.publicKey).toBe(vectors.publicKey);
});

test.each(vectors.names)("the name $name has one token", ({ name, token, resource }) => {
  expect([encodeName(name), decodeName(token), resourceName(name)]).toEqual([token, name, resource]);
});

test.each(vectors.entries)("an entry is written and read byte for byte: $name", (vector) => {
  const { draft, writer } = vector;
  expect(subjects.entry(addressOf(draft, writer))).toBe(vector.subject);
  expect(hex(encodeEntry(draft, signing(writer)))).toBe(vector.bytes);
  const record = decode(vector);
  const { once: _, ...stored } = draft;
  expect(record).toMatchObject({ type: "entry", entry: { ...stored, writer, seq: vector.seq } });
  expect(hasValidSignature(record.envelope, [vectors.publicKey])).toBe(true);
});

test.each(vectors.records)("a record is written and read byte for byte: $name", (vector) => {
  expect(hex(signRecord(signing(vector.writer), vector.kind, pack(vector.content)))).toBe(vector.bytes);
  const record = decode(vector);
  expect(record.type).toBe(vector.kind);
  expect(record.charter ?? record.ruling).toEqual(vector.content);
});

test.each(vectors.junk)("junk is skipped: $name", (vector) => {
  expect(decode(vector)).toMatchObject({ type: "junk", junk: { code: vector.code } });
});
