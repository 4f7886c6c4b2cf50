import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../database.ts";
import { termOf } from "./postings.ts";
import { SearchIndex } from "./search-index.ts";
import { stemOf } from "./words.ts";

const digest = (seq: number) => createHash("sha512").update(String(seq)).digest();
const wordOf = (seq: number) => `phone${seq}`;

/** What the file holds of an entry: its word's hash, as text or in a row's id, and its vector's signs. */
function tracesOf(seq: number): Buffer[] {
  const term = termOf(stemOf(wordOf(seq)));
  const varint = [5, 4, 3, 2, 1, 0].map((at) => (Math.floor(term / 128 ** at) % 128) + (at > 0 ? 128 : 0));
  return [Buffer.from(String(term)), Buffer.from(varint), digest(seq).subarray(0, 8)];
}

// SQLite moves rows between pages and copies their ids into inner pages, and `secure_delete` clears neither.
test("no file keeps the hashed words or the vector of an erased entry", () => {
  const folder = mkdtempSync(join(tmpdir(), "search-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const db = Database.open(folder);
  const index = new SearchIndex(db);
  // Those past 8191 are in the open segment.
  const seqs = Array.from({ length: 1500 }, (_, at) => 1 + 6 * at);
  for (const seq of seqs) {
    const entry = { seq, kind: "entry", topic: "notes", writer: "ada", task: null, key: null, body: wordOf(seq) };
    index.onRecord({ type: "entry", entry: { ...entry, provenance: { sources: [] } } });
    index.vectors.add(
      seq,
      Array.from({ length: 64 }, (_, bit) => ((digest(seq)[bit >> 3] >> (bit & 7)) & 1) - 0.5),
    );
  }
  const traced = () => {
    db.scrub();
    const bytes = Buffer.concat(readdirSync(folder).map((name) => readFileSync(join(folder, name))));
    return seqs.filter((seq) => tracesOf(seq).some((trace) => bytes.includes(trace)));
  };
  expect(traced()).toEqual(seqs);
  const roundOf = (seq: number) => digest(seq)[63] % 4;
  for (const round of [0, 1, 2]) {
    const targets = seqs.filter((seq) => roundOf(seq) === round).map((seq) => ({ seq }));
    index.onRecord({ type: "standing", ruling: { erase: true, targets } });
    expect(traced().filter((seq) => roundOf(seq) <= round)).toEqual([]);
  }
});
