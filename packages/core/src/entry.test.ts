import fc from "fast-check";
import { expect, test } from "vitest";
import {
  addressOf,
  createSigner,
  decodeName,
  decodeRecord,
  encodeEntry,
  encodeName,
  hasValidSignature,
  limits,
  Subjects,
} from "./index.ts";

const signer = createSigner(new Uint8Array(32).fill(7));
const subjects = new Subjects("b");
const signing = { boardId: "id", writer: "w", signer, time: "2026-01-01T00:00:00.000Z", salt: new Uint8Array(16) };
const base = {
  kind: "entry",
  topic: "t",
  task: "k",
  key: null,
  reliesOn: [],
  saw: [],
  position: 0,
  depth: 0,
  body: 1,
  provenance: {},
};
const runs = { seed: 1, numRuns: 300 };
const name = fc.string({ unit: "binary", minLength: 1, maxLength: 20 });

function store(fields, change = (data) => data) {
  const draft = { ...base, ...fields };
  const message = {
    seq: 99,
    storedAt: signing.time,
    subject: subjects.entry(addressOf(draft, "w")),
    data: change(encodeEntry(draft, signing)),
  };
  return decodeRecord(message, subjects, "id");
}

const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);

test("any name is one plain subject token, and comes back", () => {
  fc.assert(
    fc.property(name, (text) => {
      expect(encodeName(text)).toMatch(/^[\w%-]+$/);
      expect(decodeName(encodeName(text))).toBe(text);
    }),
    runs,
  );
});

test("any JSON body, under any names, reads back equal", () => {
  const bodies = fc.jsonValue({ stringUnit: "binary" }).filter((body) => !JSON.stringify(body).includes("__proto__"));
  fc.assert(
    fc.property(bodies, name, name, name, (body, topic, task, key) => {
      const { entry } = store({ body, topic, task, key, previous: 0 });
      expect(JSON.stringify([entry.body, entry.topic, entry.task, entry.key])).toBe(
        JSON.stringify([body, topic, task, key]),
      );
    }),
    runs,
  );
});

test.each([
  ["a leading byte order mark", `\uFEFF${"é".repeat(200)}`],
  ["fields that shadow an object's own", { constructor: "a", toJSON: "b", hasOwnProperty: 1 }],
  ["large numbers", [2 ** 53 - 1, -(2 ** 40), 1e300]],
  ["the deepest nesting", nested(limits.nestingMax)],
])("%s survives", (_, body) => {
  expect(JSON.stringify(store({ body }).entry.body)).toBe(JSON.stringify(body));
});

test("flipping any stored bit makes the entry junk or breaks its signature", () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(7), (at, bit) => {
      const record = store({ body: { text: "4.2%" } }, (data) =>
        data.map((byte, index) => (index === at % data.length ? byte ^ (1 << bit) : byte)),
      );
      expect(record.type === "junk" || !hasValidSignature(record.envelope, [signer.publicKey])).toBe(true);
    }),
    { ...runs, numRuns: 1000 },
  );
});

test("any bytes are junk, and never an exception", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200 }), (bytes) => store({}, () => bytes).type === "junk"),
    runs,
  );
});

const circular = {};
circular.self = circular;

test.each([
  [{ body: "x".repeat(limits.bodyBytesMax) }, "limit_exceeded", /bytes of body; the limit is 4194304/],
  [{ body: nested(limits.nestingMax + 1) }, "limit_exceeded", /nested more than 64/],
  [{ body: circular }, "limit_exceeded", /holds itself/],
  [{ reliesOn: Array.from({ length: 1025 }, (_, index) => index + 1) }, "limit_exceeded", /1025 entries cited/],
  [
    { provenance: { toolCalls: [{ name: "t", arguments: 1, result: "x".repeat(3e6) }] } },
    "limit_exceeded",
    /bytes of provenance/,
  ],
  [{ body: { a: [{ when: new Date(0) }] } }, "bad_body", /body\.a\.0\.when is a Date/],
  [{ body: { a: Number.NaN } }, "bad_body", /body\.a is NaN/],
  [{ body: "\ud83d" }, "bad_body", /surrogate/],
  [{ body: JSON.parse('{"__proto__":1}') }, "bad_body", /__proto__/],
  [{ task: "任".repeat(86) }, "bad_name", /258 bytes of UTF-8; the limit is 256/],
  [{ key: "", previous: 0 }, "bad_name", /at least one character/],
  [{ provenance: { sources: [{ uri: "a", hash: "abc" }] } }, "bad_argument", /sources\.0\.hash/],
])("a write is refused with its cause (%#)", (fields, code, message) => {
  expect(() => store(fields)).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
});
