import { createSigner, encodeEntry, Rulings, Subjects } from "@swarmboard/core";
import { expect, test } from "vitest";
import { Decoder } from "./decoder.ts";
import { newKey } from "./key-store.ts";

const subjects = new Subjects("b");
const key = newKey();
const draft = { kind: "entry", topic: "t", task: null, key: null, reliesOn: [], saw: [], position: 0, depth: 0 };
const signing = { boardId: "id", writer: "ann", signer: createSigner(newKey()), time: "", salt: new Uint8Array(16) };
const data = encodeEntry({ ...draft, body: "text", provenance: {} }, signing, key);
const message = { seq: 2, subject: subjects.entry({ ...draft, writer: "ann" }), storedAt: "", data };
const charter = { type: "charter", seq: 1, charter: { requires: ["erasable"], topics: [{ name: "t" }] } };
const targets = [{ seq: 2, reach: [], exposed: [] }];
const erasure = { type: "standing", seq: 3, ruling: { action: "retract", by: "reviewer", erase: true, targets } };

test.each([
  ["a stale replica is asked again", ["absent", "absent", key], false, [], { body: "text" }],
  ["an outage is waited out", ["denied", "silence", key], true, [], { body: "text" }],
  ["a key that is gone is no erasure without a ruling", ["absent"], true, [], { unreadable: "damaged" }],
  ["a ruling that the reader had not seen explains it", ["absent"], true, [erasure], { unreadable: "erased" }],
])("when a key is not found, %s", async (_, answers, leaderLacksIt, unseen, expected) => {
  const all = new Rulings();
  all.apply(charter);
  const persist = async (attempt) => (await attempt()) ?? persist(attempt);
  const keys = {
    identity: "bob",
    persist,
    fetch: async () => answers.splice(0, 1),
    isAbsent: async () => leaderLacksIt,
  };
  const sync = async () => {
    for (const record of unseen) all.apply(record);
  };
  const [{ entry }] = await new Decoder({ subjects, boardId: "id", keys }, { all, sync }).decode([message]);
  expect(entry).toMatchObject(expected);
});
