// One board, which starts plain and is made erasable while clients are connected. The tests run in order.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { auditExport, auditHistory, exportLines, readBrokerFacts, readHistory, reviewDesign } from "@swarmboard/audit";
import {
  boardOf,
  type Connection,
  newKey,
  publish,
  readQuotas,
  topic,
  VerdictLog,
  type Written,
} from "@swarmboard/board";
import { loadSwarm } from "@swarmboard/config";
import { encodeEntry, pack, signRecord } from "@swarmboard/core";
import { applySwarm } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { swarmFolder, upIn } from "../support/operating.ts";
import { isInBrokerFiles } from "../support/raw.ts";

const yamlOf = (erasable, readers = "") => `
board: vault
${erasable ? "erasable: true" : ""}
topics:
  notes: { claims: [text] }
  summaries: {}
  ledger: { contention: sequential }
  patients: { ${readers && `readers: [${readers}]`} }
agents:
  nurse: { writes: [notes, patients, ledger] }
  doctor: {}
  clerk: { reads: [notes], writes: [summaries, patients] }
`;

const endings = [];
const atEnd = (end) => endings.push(end);
let folder: string;
let swarm: Awaited<ReturnType<typeof upIn>>;
let nurse: Connection, doctor: Connection, clerk: Connection, review: Connection;
let older: Written;

beforeAll(async () => {
  folder = await swarmFolder(yamlOf(false), atEnd);
  swarm = await upIn(folder, ["verifier", "review", "coordinator"], atEnd);
  [nurse, doctor, clerk, review] = await Promise.all(
    ["nurse", "doctor", "clerk", "review"].map((name) => swarm.open(name)),
  );
  older = await boardOf(nurse).append("patients", "stored before");
});
afterAll(async () => {
  for (const end of endings.reverse()) await end();
});

async function apply(yaml) {
  await writeFile(join(folder, "swarm.yaml"), yaml);
  return applySwarm(await loadSwarm(folder), { url: swarm.local.broker.url, stateFolder: swarm.local.stateFolder });
}

async function keyNameOf(seq) {
  return (await review.decoder.decode([await review.log.get(seq)]))[0].keyName;
}

/** What the broker answers an identity that asks for a key with none of the library's checks. */
async function fetchRaw({ session }, seq, request = "") {
  const subject = session.subjects.contentKey(await keyNameOf(seq));
  const reply = await session.ask(`${session.api}.DIRECT.GET.${session.subjects.keyStream}.${subject}`, request);
  return typeof reply === "string" ? reply : reply.data.length;
}

async function forge({ session }, route, key) {
  const draft = { kind: "entry", topic: "notes", task: "t", key: null, reliesOn: [], saw: [], position: 0, depth: 0 };
  const data = encodeEntry({ ...draft, body: { text: "forged" }, provenance: {} }, session.signing(), key);
  const subject = session.subjects.entry({ ...draft, writer: session.identity });
  return (await session.nc.request(`${route}${subject}`, data, { timeout: 20_000 })).json();
}

async function erase(seq) {
  const targets = [{ seq, reach: [], exposed: [] }];
  const data = signRecord(
    review.session.signing(),
    "standing",
    pack({ action: "retract", by: "reviewer", erase: true, targets, through: 0 }),
  );
  await publish(review.session, review.log, [{ subject: review.session.subjects.standing, data }]);
}

const audit = async () => auditHistory(await readHistory(swarm.operator));

test("apply turns encryption on under a connected writer, and names the entries that stay readable", async () => {
  const warnings = await apply(yamlOf(true, "doctor"));
  expect(warnings).toEqual([expect.stringContaining(`stay readable: 1 on "patients" (#${older.seq})`)]);
  const provenance = {
    sources: [{ uri: "file:///secret-address", quote: "secret-quote" }],
    toolCalls: [{ name: "secret-tool", arguments: "secret-argument", result: "secret-result" }],
    modelCalls: [{ model: "secret-model" }],
  };
  const { seq } = await boardOf(nurse).append("patients", "secret-body", provenance);
  expect(await boardOf(doctor).get(seq)).toMatchObject({ body: "secret-body", provenance });
  expect(await isInBrokerFiles(swarm.local, "stored before")).toBe(true);
  expect(await isInBrokerFiles(swarm.local, "secret-")).toBe(false);
  expect(await apply(yamlOf(true, "doctor"))).toEqual([]);
  await swarm.operator.syncCharters();
  expect((await readQuotas(swarm.operator.session)).find(({ stream }) => stream === "keys").bytes).toBeGreaterThan(32);
  await expect(apply(yamlOf(false))).rejects.toThrow("cannot be turned off");
});

test("a client that does not encrypt is refused with the reason, and readers skip plain text that is forced in", async () => {
  const position = await review.log.position();
  expect((await forge(nurse, "")).error.description).toMatch(/erasable.*upgrade/);
  const { seq } = await forge(nurse, "encrypted.");
  const { entries, skipped } = await boardOf(clerk).read({ topics: ["notes"], from: position + 1 });
  expect({ entries, skipped }).toMatchObject({ entries: [], skipped: [{ seq, code: "not_encrypted" }] });
  expect(await boardOf(clerk).get(seq)).toBeUndefined();
});

test("the broker gives a private topic's keys only to its readers, and each writer its own", async () => {
  const { seq, task } = await boardOf(nurse).append("patients", "diagnosis");
  const own = await boardOf(clerk).append("patients", "invoice", { task });
  const open = await boardOf(nurse).append("ledger", "public", { task });
  expect([await fetchRaw(doctor, seq), await fetchRaw(clerk, own.seq), await fetchRaw(clerk, seq)]).toEqual([
    32,
    32,
    "absent",
  ]);
  const named = JSON.stringify({ last_by_subj: review.session.subjects.contentKey(await keyNameOf(seq)) });
  expect([await fetchRaw(clerk, open.seq, named), await fetchRaw(clerk, open.seq, '{"seq":1}')]).toEqual([0, 0]);
  for (const call of ["DIRECT.GET", "STREAM.MSG.GET", "STREAM.MSG.DELETE"]) {
    expect(await clerk.session.ask(`${clerk.session.api}.${call}.${clerk.keys.log.stream}`, '{"seq":1}')).toBe(
      "absent",
    );
  }
  const { entries } = await boardOf(clerk).read({ topics: [topic("patients", z.string())], task });
  expect(entries).toMatchObject([{ seq, standing: "live", unreadable: "private", body: null }, { body: "invoice" }]);
  expect((await boardOf(clerk).view({ topics: ["patients"] })).entries).toMatchObject([{ body: "invoice" }]);
  await expect(boardOf(clerk).update("patients", "count", () => 1)).rejects.toMatchObject({ code: "write_denied" });

  await apply(yamlOf(true, "clerk"));
  expect([await fetchRaw(doctor, seq), await fetchRaw(clerk, seq)]).toEqual(["absent", 32]);
  expect(await boardOf(doctor).get(seq)).toMatchObject({ unreadable: "private", body: null });
  expect(await boardOf(clerk).get(seq)).toMatchObject({ body: "diagnosis" });
});

test("agents, the coordinator, the verifier and review work on encrypted entries", async () => {
  const drain = swarm.run("clerk", {
    on: ["notes"],
    handle({ body }, { write }) {
      write("summaries", `about ${body.text}`, { key: "latest" });
    },
  });
  const result = "The ward has 12 beds.";
  const toolCalls = [{ name: "count", arguments: null, result }];
  const { seq, task } = await boardOf(nurse).append("notes", { text: result }, { toolCalls });
  const summary = (text) =>
    swarm.board.waitFor({ topics: ["summaries"], task, where: ({ body }) => body === `about ${text}` });
  await summary(result);
  await expect.poll(async () => (await new VerdictLog(review.session).latest(seq))?.verdict).toBe("supported");
  const correction = await askReview(swarm.operator.session, "correct", {
    seq,
    body: { text: "It has 13." },
    reviewer: "test",
  });
  expect(await keyNameOf(correction.written)).toMatchObject({ topic: "notes", writer: "review" });
  await summary("It has 13.");
  await drain();
  expect(await swarm.board.waitFor({ topics: ["ledger"] })).toMatchObject({ writer: "coordinator", body: "public" });
});

test("an erased entry keeps its place, reads as erased at every position, and its key's versions go on", async () => {
  const board = boardOf(nurse);
  const first = await board.append("notes", { text: "first" }, { key: "plan" });
  const { seq } = await board.append("notes", { text: "leak" }, { key: "plan", cites: [older] });
  const told = [];
  nurse.onErased((seqs) => told.push(...seqs));
  await erase(seq);
  expect((await audit()).encryption).toMatchObject({ erased: 1, unfinished: [seq] });
  const erased = { seq, standing: "retracted", unreadable: "erased", body: null, reliesOn: [older.seq] };
  expect(await board.get(seq)).toMatchObject(erased);
  expect(told).toEqual([seq]);
  expect(await review.keys.destroy(await keyNameOf(seq))).toBe(true);
  expect(await review.keys.destroy(await keyNameOf(seq))).toBe(false);

  expect(await (await swarm.open("doctor")).stored(seq)).toMatchObject({ unreadable: "erased" });
  expect((await board.read({ key: "plan", asOf: seq })).entries[1]).toMatchObject({ unreadable: "erased", body: null });
  expect((await board.read({ key: "plan", where: ({ body }) => body.text !== "" })).entries).toHaveLength(1);
  expect(await board.head("notes", "plan")).toMatchObject({ version: seq, entry: { seq: first.seq } });
  await board.update("notes", "plan", ({ text }) => ({ text: `${text}, again` }));
  expect((await board.head("notes", "plan")).entry.body).toEqual({ text: "first, again" });
});

test("the audit passes an erasure, with or without keys, and fails a key that is gone with no ruling", async () => {
  expect(await audit()).toMatchObject({ ok: true, encryption: { erased: 1, keysChecked: true, unfinished: [] } });
  const lines = exportLines(await readHistory(swarm.operator), () => swarm.operator.session.signing());
  expect(await auditExport(lines)).toMatchObject({ ok: true, encryption: { erased: 1, keysChecked: false } });

  const { seq } = await boardOf(nurse).append("patients", "gone");
  await review.keys.destroy(await keyNameOf(seq));
  expect(await audit()).toMatchObject({ ok: false, findings: [{ kind: "lost", seq }] });
  await erase(seq);
  expect(await audit()).toMatchObject({ ok: true });
});

test("an entry whose key was never stored is skipped, and the verifier objects to it", async () => {
  const { seq } = await forge(nurse, "encrypted.", newKey());
  expect(await boardOf(clerk).read({ topics: ["notes"], from: seq })).toMatchObject({
    entries: [],
    skipped: [{ seq, code: "bad_content" }],
  });
  await expect.poll(async () => (await new VerdictLog(review.session).latest(seq))?.verdict).toBe("unsupported");
});

test("the design audit passes, and finds a route to a private topic's keys", async () => {
  await swarm.operator.syncCharters();
  const facts = await readBrokerFacts(swarm.operator, swarm.local.broker.url, swarm.local.keyring.credentials);
  const failed = () => reviewDesign(facts).filter(({ ok, critical }) => critical && !ok);
  expect(failed()).toEqual([]);
  facts.charter = structuredClone(facts.charter);
  facts.charter.topics.find(({ name }) => name === "patients").readers = [];
  expect(failed().find(({ name }) => name === "key-isolation").problems).toEqual([
    expect.stringMatching(/^"clerk" can .*key\.vault\.patients/),
  ]);
});
