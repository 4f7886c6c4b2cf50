// Turns a scenario's records into a board, and a read of it into the scenario's notation.
import { readFileSync } from "node:fs";
import { ExportLog } from "@swarmboard/board";
import { addressOf, encodeEntry, pack, Subjects, signCharter, signRecord } from "@swarmboard/core";

export const subjects = new Subjects("scenario");
export const boardId = "scenario";
const charter = JSON.parse(readFileSync(new URL("charter.json", import.meta.url), "utf8"));
const time = "2025-01-01T00:00:00.000Z";
/** Readers check no signature. */
const signer = { publicKey: "", sign: () => new Uint8Array(64) };
const signingAs = (writer) => ({ boardId, writer, signer, time, salt: new Uint8Array(16) });

export function messageOf({ seq, writer = "ann", garbage, ruling, charter: changes, ...fields }) {
  const stored = (subject, data) => ({ seq, subject, storedAt: time, data });
  if (changes) return stored(subjects.charter, signCharter(signingAs("admin"), { ...charter, ...changes }));
  if (ruling) return stored(subjects.standing, signRecord(signingAs("review"), "standing", pack(ruling)));
  const draft = {
    ...{ kind: "entry", topic: "notes", task: "t", key: null, reliesOn: [], saw: [] },
    ...{ position: 0, depth: 0, body: null, provenance: {}, ...fields },
  };
  const data = garbage ? Buffer.from("garbage") : encodeEntry(draft, signingAs(writer));
  return stored(subjects.entry(addressOf(draft, writer)), data);
}

export function messagesOf(records) {
  return [{ seq: 1, charter: {} }, ...records].map(messageOf);
}

/** By a reader that has just connected. */
export async function read(messages, query) {
  const log = new ExportLog({ board: "scenario", boardId, position: messages.length }, messages);
  const { entries, skipped } = await (await log.reader()).read(query);
  return Object.fromEntries([
    ...entries.map((entry) => [entry.seq, summary(entry)]),
    ...skipped.map(({ seq, code }) => [seq, code]),
  ]);
}

export function summary({ standing, retractions, flags, exposedTo, supersededBy, disputed = [], outdated = [] }) {
  const lists = Object.entries({
    retractions,
    flags,
    exposedTo,
    by: supersededBy ? [supersededBy] : [],
    disputed,
    outdated,
  });
  return [standing, ...lists.filter(([, seqs]) => seqs.length > 0).map(([name, seqs]) => `${name}=${seqs}`)].join(" ");
}
