// encrypted-1.json is frozen: a release must read and reproduce these bytes. Never regenerate it.
import { readFileSync } from "node:fs";
import { createSigner, decodeRecord, decryptRecord, encodeEntry, hasValidSignature, Subjects } from "@swarmboard/core";
import { expect, test } from "vitest";

const load = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8"));
const { board, boardId, time, seed, salt, publicKey } = load("format-1.json");
const vectors = load("encrypted-1.json");
const subjects = new Subjects(board);
const bytesOf = (hex) => Buffer.from(hex, "hex");
const decode = ({ seq, subject, bytes }) =>
  decodeRecord({ seq, subject, storedAt: time, data: bytesOf(bytes) }, subjects, boardId);

test.each(vectors.entries)("an encrypted entry is written and read byte for byte: $name", (vector) => {
  const { draft, writer } = vector;
  const signing = { boardId, writer, signer: createSigner(bytesOf(seed)), time, salt: bytesOf(salt) };
  expect(Buffer.from(encodeEntry(draft, signing, bytesOf(vector.key))).toString("hex")).toBe(vector.bytes);
  const record = decode(vector);
  expect(record.entry).toMatchObject({ unreadable: "encrypted", body: null, reliesOn: draft.reliesOn });
  expect(hasValidSignature(record.envelope, [publicKey])).toBe(true);
  expect(subjects.contentKey(record.keyName)).toBe(vector.keySubject);
  const { once: _, ...stored } = draft;
  const { entry } = decryptRecord(record, bytesOf(vector.key));
  expect(entry).toMatchObject(stored);
  expect(entry).not.toHaveProperty("unreadable");
});

test.each(vectors.damaged)("an entry reads as damaged: $name", (vector) => {
  expect(decryptRecord(decode(vector), bytesOf(vector.key)).entry).toMatchObject({ unreadable: "damaged", body: null });
});

test.each(vectors.junk)("junk is skipped: $name", (vector) => {
  expect(decode(vector)).toMatchObject({ type: "junk", junk: { code: vector.code } });
});
