import { createSigner, decodeRecord, encodeEntry, entryHash, pack, Subjects, signRecord } from "@swarmboard/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grown, leafOf, signCheckpoint } from "./checkpoint.ts";
import { exportLines } from "./export-format.ts";
import { auditExport } from "./history-audit.ts";
import { Tree } from "./tree.ts";

const subjects = new Subjects("b");
const keyOf = (name) => createSigner(Buffer.alloc(32, name));
let salts = 0;
const signing = (writer, key = writer) => ({
  boardId: "id",
  writer,
  signer: keyOf(key),
  time: "2030-01-01T00:00:00.000Z",
  salt: Buffer.alloc(16, `${salts++};`),
});

const charter = (keys = {}, signer = "admin") => ({
  subject: subjects.charter,
  data: signRecord(
    signing("admin", signer),
    "charter",
    pack({
      name: "b",
      replicas: 1,
      topics: [{ name: "t", writers: ["ann"], claims: [], held: false, output: false, contention: "open" }],
      agents: [],
      identities: ["admin", "operator", "review", "verifier", "ann", "bob"].map((name) => ({
        name,
        publicKeys: [keyOf(keys[name] ?? name).publicKey],
      })),
      limits: { depthMax: 1, taskEntriesMax: 1 },
    }),
  ),
});

const entry = (body, writer = "ann", key = writer) => {
  const links = { reliesOn: [], saw: [], position: 0, depth: 0 };
  const draft = { kind: "entry", topic: "t", task: "x", key: null, body, provenance: {}, ...links };
  return { subject: subjects.entry({ ...draft, writer }), data: encodeEntry(draft, signing(writer, key)) };
};

const ruling = (signer = "review", targets = []) => ({
  subject: subjects.standing,
  data: signRecord(signing(signer), "standing", pack({ action: "retract", by: "reviewer", targets, through: 0 })),
});

async function exported(records, sizes = [], keys = {}) {
  const messages = records.map((record, at) => ({
    seq: at + 1,
    storedAt: new Date(1e12 + at).toISOString(),
    ...record,
  }));
  let tree = new Tree();
  const checkpoints = sizes.map((size) => {
    const leaves = messages.slice(tree.size, size).map(leafOf);
    const checkpoint = signCheckpoint(signing("verifier", keys.verifier), "checkpoint", tree, leaves);
    tree = grown(tree, leaves);
    return { checkpoint };
  });
  const heading = { board: "b", boardId: "id", position: messages.at(-1).seq };
  const history = { heading, items: [...checkpoints, ...messages.map((message) => ({ message }))] };
  const lines = [];
  for await (const line of exportLines(history, () => signing("operator", keys.operator))) lines.push(line);
  return lines;
}

const records = [charter(), entry(2), entry(3), ruling(), entry(5), entry(6), entry(7), entry(8), entry(9)];
// The verifier's checkpoints cover #1 to #6, and the trailer the rest.
const sound = await exported(records, [3, 6]);
const at = (seq) => seq + 2;
const seqs = records.map((_, index) => index + 1);
const first = async (lines, pins?) => (await auditExport(lines, pins)).findings[0];
const edited = (seq, fields) => sound.with(at(seq), JSON.stringify({ ...JSON.parse(sound[at(seq)]), ...fields }));
const encoded = ({ subject, data }) => ({ subject, data: Buffer.from(data).toString("base64") });
const renumbered = (lines) => {
  let seq = 0;
  return lines.map((line) => line.replace(/^\{"seq":\d+/, () => `{"seq":${++seq}`));
};

test("a sound export passes, with a byte order mark, CRLF and blank lines too", async () => {
  const report = await auditExport(sound);
  expect(report).toMatchObject({ ok: true, messages: 9, checkpointed: 6, adminKey: keyOf("admin").publicKey });
  const untidy = sound.flatMap((line, index) => [`${index === 0 ? "\uFEFF" : ""}${line}\r`, "\r"]);
  expect(await auditExport(untidy)).toEqual(report);
});

describe.each([
  ["as they were", (lines) => lines],
  ["renumbered to hide it", renumbered],
])("with the other lines %s", (_, cover) => {
  test.each(seqs)("dropping #%i is named", async (seq) => {
    const finding = await first(cover(sound.toSpliced(at(seq), 1)));
    // Renumbered and without its charter, nothing in the file can be trusted.
    expect(finding).toMatchObject(seq === 1 && cover === renumbered ? { seq } : { kind: "dropped", seq, through: seq });
  });

  test.each(seqs.slice(1, -1))("swapping #%i with the next, or moving it to the end, is named", async (seq) => {
    const without = sound.toSpliced(at(seq), 1);
    for (const to of [seq + 1, 9]) {
      const moved = without.toSpliced(at(to), 0, sound[at(seq)]);
      expect(await first(cover(moved))).toMatchObject({ kind: "reordered", seq });
    }
  });

  test.each([2, 5, 8, 10])("a well-signed entry put in at #%i is named", async (seq) => {
    const line = JSON.stringify({ ...JSON.parse(sound[at(2)]), seq, ...encoded(entry("planted")) });
    const { findings } = await auditExport(cover(sound.toSpliced(at(seq), 0, line)));
    expect(findings).toMatchObject([{ kind: "forged", seq }]);
  });
});

test.each([3, 8])("#%i, changed and signed again by its own writer, is named", async (seq) => {
  const { findings } = await auditExport(edited(seq, encoded(entry("rewritten"))));
  expect(findings).toMatchObject([
    { kind: "changed", seq, line: at(seq) + 1, reason: expect.stringMatching(/signature is good/) },
  ]);
});

test("changing any character is reported, and in a message's line that message is named", async () => {
  const change = fc.tuple(fc.nat(sound.length - 1), fc.nat(), fc.constantFrom(..."A7z.}"));
  await fc.assert(
    fc.asyncProperty(change, async ([index, offset, mark]) => {
      const line = sound[index];
      const place = offset % line.length;
      fc.pre(line[place] !== mark);
      const lines = sound.with(index, line.slice(0, place) + mark + line.slice(place + 1));
      const report = await auditExport(lines).catch((error) => expect(`${index} ${error.code}`).toBe("0 bad_argument"));
      expect(report?.ok).not.toBe(true);
      if (index >= at(1) && index <= at(9)) expect(report.findings[0].seq).toBe(index - 2);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test.each([2, 6, 9])("a file cut before or inside #%i is named, also if its heading is made to fit", async (seq) => {
  const cut = sound.slice(0, at(seq));
  expect(await first(cut)).toMatchObject({ kind: "dropped", seq, through: 9 });
  expect(await first([...cut, sound[at(seq)].slice(0, 50)])).toMatchObject({ kind: "dropped", seq });
  const fitted = cut.with(0, cut[0].replace('"position":9', `"position":${seq - 1}`));
  expect(await first([...fitted, sound.at(-1)])).toMatchObject({ kind: "dropped", seq, through: 9 });
  expect(await first(fitted)).toMatchObject(seq <= 6 ? { kind: "dropped", seq } : { kind: "bad_export" });
});

test("taking out a checkpoint does not hide a change that it covered", async () => {
  const lines = edited(5, encoded(entry("rewritten")));
  expect(await first(lines.toSpliced(2, 1))).toMatchObject({ kind: "bad_export" });
  expect(await first(lines.toSpliced(1, 2))).toMatchObject({ kind: "bad_export" });
  expect(await first(sound.toSpliced(1, 1))).toMatchObject({ kind: "bad_checkpoint" });
});

test("an exporter cannot overrule the verifier, nor sign for it", async () => {
  const rewritten = await exported(records.with(4, entry("rewritten")));
  expect(await first(rewritten.toSpliced(1, 0, sound[1], sound[2]))).toMatchObject({ kind: "changed", seq: 5 });
  expect(await first(await exported(records, [9], { verifier: "operator" }))).toMatchObject({ kind: "bad_checkpoint" });
});

test.each([
  ["an entry signed with another's key", [entry("x", "ann", "bob")]],
  ["an entry on a topic that is not its writer's", [entry("x", "bob")]],
  ["a ruling by an agent", [ruling("ann")]],
  ["a ruling played again", [records[3]]],
  ["a charter that makes its signer the admin", [charter({ admin: "bob" }, "bob")]],
  ["an entry signed with a key that was rotated out", [charter({ ann: "new" }), entry("x", "ann", "new"), entry("x")]],
  ["a charter by an admin key that was rotated out", [charter({ admin: "new" }), charter({}, "admin")]],
])("%s is forged, though the verifier checkpointed it", async (_, added) => {
  const seq = records.length + added.length;
  const pins = { adminKeys: [keyOf("admin").publicKey] };
  const { findings } = await auditExport(await exported([...records, ...added], [seq]), pins);
  expect(findings).toMatchObject([{ kind: "forged", seq }]);
});

test("a verifier's key counts for older messages once it is given, and for no newer ones once it is gone", async () => {
  const rotated = [...records, charter({ verifier: "new" })];
  expect(await first(await exported(rotated, [4, 10], { verifier: "new" }))).toBeUndefined();
  expect(await first(await exported(rotated, [9]))).toBeUndefined();
  expect(await first(await exported(rotated, [10]))).toMatchObject({ kind: "bad_checkpoint" });
});

test("junk that a writer stored is listed and is no tampering", async () => {
  const junk = { subject: records[1].subject, data: Buffer.from("junk") };
  const report = await auditExport(await exported([...records, junk, junk], [10]));
  expect(report).toMatchObject({ ok: true, junkCount: 2, junk: [{ seq: 10, code: "bad_envelope" }, { seq: 11 }] });
});

test("a history made anew under other keys passes only if nothing is pinned", async () => {
  const keys = { admin: "evil", verifier: "evil", operator: "evil", ann: "evil" };
  const fake = await exported([charter(keys, "evil"), entry("lie", "ann", "evil")], [2], keys);
  expect(await auditExport(fake)).toMatchObject({ ok: true, pinned: false });
  const adminKeys = [keyOf("admin").publicKey];
  expect(await first(fake, { adminKeys })).toMatchObject({ kind: "forged", seq: 1 });
  expect(await auditExport(sound, { adminKeys })).toMatchObject({ ok: true, pinned: true });
});

test("a pinned root holds against those who have every key", async () => {
  const root = { size: 9, hash: (await auditExport(sound)).root };
  expect(await first(await exported([...records, entry(10)], [10]), { root })).toBeUndefined();
  for (const other of [records.with(4, entry("rewritten")), records.slice(0, 8)]) {
    expect(await first(await exported(other, [8]), { root })).toMatchObject({ kind: "wrong_root" });
  }
});

test("a file that is no export, or of a later version, is refused with the reason", async () => {
  await expect(auditExport([])).rejects.toThrow(/does not start an export/);
  await expect(auditExport([sound[0].replace('"version":1', '"version":2')])).rejects.toThrow(/format version 2/);
});

test("a ruling that falls on another entry than the one that it was made for is named", async () => {
  const [lost, next] = [entry("lost"), entry("took its number")];
  const hash = entryHash(decodeRecord({ seq: 2, storedAt: "", ...lost }, subjects, "id"));
  const on = (seq, entryHash?) => ruling("review", [{ seq, entryHash, reach: [], exposed: [] }]);
  const findings = async (...rest) => (await auditExport(await exported([charter(), ...rest]))).findings;
  expect(await findings(lost, on(2, hash), on(2))).toEqual([]);
  expect(await findings(next, on(2, hash))).toMatchObject([{ kind: "misapplied", seq: 3 }]);
  expect(await findings(on(3), next)).toMatchObject([{ kind: "misapplied", seq: 2 }]);
});
