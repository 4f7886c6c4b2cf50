// reading-1.json is one board, with the standing and the views that every client must derive from it at several
// positions. The Python tests read it too. Its keys, time and salt are those of format-1.json.
import { readFileSync } from "node:fs";
import { Decoder, LogFold } from "@swarmboard/board";
import {
  buildView,
  createSigner,
  declaredFilter,
  decodeRecord,
  encodeEntry,
  estimateTokens,
  Rulings,
  Subjects,
} from "@swarmboard/core";
import { expect, test } from "vitest";
import { summary } from "../scenarios/board.ts";

const load = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8"));
const { board, boardId, time, seed, salt } = load("format-1.json");
const vectors = load("reading-1.json");
const subjects = new Subjects(board);
const messageOf = ({ seq, subject, bytes }) => ({ seq, subject, storedAt: time, data: Buffer.from(bytes, "hex") });

test.each(vectors.readings)("standing and views: $name", async ({ position, standings, skipped, views }) => {
  const messages = vectors.messages.slice(0, position).map(messageOf);
  const decoder = new Decoder({ subjects, boardId }, { all: new Rulings(), syncCharters: async () => {} });
  const fold = new LogFold(decoder, { get: async (seq) => messages[seq - 1] }, true);
  const rulings = new Rulings();
  const records = await fold.take(messages);
  for (const record of records) rulings.apply(record);
  const stored = records.flatMap(({ entry }) => (entry && entry.kind !== "receipt" ? [entry] : []));
  const derived = await fold.standings(stored, rulings);
  const entries = stored.map((entry) => derived.entry(entry));
  expect(Object.fromEntries(entries.map((entry) => [entry.seq, summary(entry)]))).toEqual(standings);
  expect(Object.fromEntries(records.flatMap(({ junk }) => (junk ? [[junk.seq, junk.code]] : [])))).toEqual(skipped);
  for (const { declared, ...expected } of views) {
    expect(buildView(entries, position, { ...declared, filter: declaredFilter(declared) })).toMatchObject(expected);
  }
});

test.each(vectors.entries)("an entry is written byte for byte: $name", ({ draft, writer, bytes }) => {
  const signer = createSigner(Buffer.from(seed, "hex"));
  const data = encodeEntry(draft, { boardId, writer, signer, time, salt: Buffer.from(salt, "hex") });
  expect(Buffer.from(data).toString("hex")).toBe(bytes);
});

test.each(vectors.junk)("junk is skipped: $name", (vector) => {
  expect(decodeRecord(messageOf(vector), subjects, boardId)).toMatchObject({ junk: { code: vector.code } });
});

test.each(vectors.tokens)("the estimate of $text is $tokens tokens", ({ text, tokens }) => {
  expect(estimateTokens(text)).toBe(tokens);
});
