import { FakeEmbeddings } from "@langchain/core/utils/testing";
import { Annotation, InMemoryStore, START, StateGraph } from "@langchain/langgraph";
import type { Board } from "@swarmboard/board";
import { BoardStore } from "@swarmboard/langgraph";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import fc from "fast-check";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";

const runs = 30;
const named = ["graph", "history", "semantic", "bad", "race"];
const topics = [...named, ...Array.from({ length: runs }, (_, run) => `run${run}`)];
const yaml = `
board: langgraph
broker: { sync: lazy }
topics: { ${topics.map((name) => `${name}: {}`).join(", ")} }
agents:
  assistant: { writes: [${topics}] }
`;

let swarm: TestBed;
let board: Board;

beforeAll(async () => {
  swarm = await startTestBed({ yaml, without: ["verifier"] });
  board = await swarm.connect("assistant");
});
afterAll(() => swarm?.stop());

const entryOf = async (topic: string, key: string) => (await board.read({ topics: [topic], key })).entries.at(-1);

test("in a graph, a write relies on what its own run read, and goes when that is retracted", async () => {
  const store = new BoardStore(board, { topic: "graph", sources: ({ value }) => value.sources });
  const graph = new StateGraph(Annotation.Root({ user: Annotation<string>, fact: Annotation<string> }))
    .addNode("recall", async ({ user }, { store }) => ({ fact: (await store.search(["facts", user]))[0]?.value.text }))
    .addNode("advise", async ({ user, fact }, { store }) => {
      await store.put(["advice"], user, { text: `Because ${fact}` });
      return {};
    })
    .addEdge(START, "recall")
    .addEdge("recall", "advise")
    .compile({ store });
  for (const user of ["ada", "bob", "cy", "di"]) {
    await store.put(["facts", user], "f", { text: `${user} likes tea`, sources: ["https://example.com/"] });
  }
  await Promise.all([
    graph.invoke({ user: "ada" }, { store: store.forRun({ cite: true }) }),
    graph.invoke({ user: "bob" }, { store: store.forRun({ cite: true }) }),
    graph.invoke({ user: "cy" }, { store: store.forRun() }),
    graph.invoke({ user: "di" }),
  ]);

  const fact = await entryOf("graph", "facts.ada:f");
  expect(fact).toMatchObject({ writer: "assistant", provenance: { sources: [{ uri: "https://example.com/" }] } });
  expect(await entryOf("graph", "advice:ada")).toMatchObject({ reliesOn: [fact.seq], saw: [] });
  const seen = await entryOf("graph", "facts.cy:f");
  expect(await entryOf("graph", "advice:cy")).toMatchObject({ reliesOn: [], saw: [seen.seq] });
  expect(await entryOf("graph", "advice:di")).toMatchObject({ reliesOn: [], saw: [] });

  await swarm.rule("retract", fact.seq);
  expect(await store.get(["advice"], "ada")).toBeNull();
  expect((await store.search(["advice"])).map(({ key }) => key).sort()).toEqual(["bob", "cy", "di"]);
  expect(await store.listNamespaces({ suffix: ["ada"] })).toEqual([]);
  expect((await graph.invoke({ user: "ada" })).fact).toBeUndefined();
});

test("a delete is a tombstone, and retracting a write or a delete brings back what was before", async () => {
  const store = new BoardStore(board, { topic: "history" });
  await store.put(["a"], "k", { n: 1 });
  const first = await store.get(["a"], "k");
  await store.put(["a"], "k", { n: 2 });
  expect((await store.get(["a"], "k")).createdAt).toEqual(first.createdAt);
  await store.delete(["a"], "k");
  expect(await store.get(["a"], "k")).toBeNull();

  const { entries } = await board.read({ topics: ["history"] });
  expect(entries.map(({ kind }) => kind)).toEqual(["entry", "entry", "tombstone"]);
  await swarm.rule("retract", entries[2].seq);
  expect((await store.get(["a"], "k")).value).toEqual({ n: 2 });
  await swarm.rule("retract", entries[1].seq);
  expect(await store.get(["a"], "k")).toEqual(first);
  await store.delete(["a"], "k");
  expect(await store.search([])).toEqual([]);
});

test("puts and deletes that race all succeed", async () => {
  const store = new BoardStore(board, { topic: "race" });
  await store.put(["a"], "k", { n: -1 });
  await Promise.all([0, 1, 2, 3].flatMap((n) => [store.put(["a"], "k", { n }), store.delete(["a"], "k")]));
  const { entries, skipped } = await board.read({ topics: ["race"] });
  expect([entries.filter(({ kind }) => kind === "entry").length, skipped]).toEqual([5, []]);
});

test("a value that is not JSON, or a bad namespace, fails its batch before anything is written", async () => {
  const store = new BoardStore(board, { topic: "bad" });
  const good = { namespace: ["a"], key: "good", value: {} };
  await expect(store.batch([good, { ...good, key: "k", value: { at: new Date() } }])).rejects.toThrow(
    "value.at is a Date",
  );
  await expect(store.batch([good, { ...good, namespace: ["a.b"] }])).rejects.toMatchObject({
    name: "InvalidNamespaceError",
  });
  await expect(store.put("a", "k", {})).rejects.toThrow("A namespace is a list");
  await board.append("bad", "another program's entry", { key: "a:k" });
  expect(await store.search([])).toEqual([]);
});

test("a label that could not be read back is refused, even by a LangGraph that checks none, as 1.0 does", async () => {
  const check = vi.spyOn(InMemoryStore.prototype, "batch").mockResolvedValue([]);
  onTestFinished(() => check.mockRestore());
  const store = new BoardStore(board, { topic: "bad" });
  await expect(store.batch([{ namespace: ["user:1"], key: "k", value: {} }])).rejects.toThrow("is not a namespace");
  await expect(store.batch([{ namespace: ["a.b"], key: "k" }])).rejects.toThrow("is not a namespace");
});

const withoutTimes = (result: unknown) =>
  JSON.parse(JSON.stringify(result ?? null, (name, value) => (/^(cre|upd)atedAt$/.test(name) ? undefined : value)));

test("semantic search ranks as InMemoryStore does, and embeds each text once", async () => {
  const embedded: string[] = [];
  const vectorOf = (text: string) => [..."aeiou"].map((vowel) => text.split(vowel).length - 1);
  const embeddings = Object.assign(new FakeEmbeddings(), {
    embedQuery: async (text: string) => vectorOf(text),
    embedDocuments: async (texts: string[]) => texts.map((text) => embedded.push(text) && vectorOf(text)),
  });
  const index = { dims: 5, embeddings, fields: ["text"] };
  const stores = [new InMemoryStore({ index }), new BoardStore(board, { topic: "semantic", index })];
  const found = [];
  for (const store of stores) {
    embedded.length = 0;
    for (const text of ["banana", "kiwi", "papaya pie"]) await store.put(["fruit"], text, { text });
    await store.put(["fruit"], "unindexed", { text: "iii" }, false);
    found.push([await store.search(["fruit"], { query: "chili" }), await store.search([], { query: "a", limit: 1 })]);
  }
  expect(found[1][0][0].key).toBe("kiwi");
  expect(withoutTimes(found[1])).toEqual(withoutTimes(found[0]));
  expect(embedded).toEqual(["banana", "kiwi", "papaya pie"]);
});

const anyText = fc.oneof(
  fc.constantFrom(
    "a",
    "ab",
    "*",
    ">",
    "~",
    "a b",
    "用户",
    "مستخدم",
    "é",
    "e\u0301",
    "👩‍🔬",
    "__proto__",
    "長".repeat(400),
  ),
  fc.string({ unit: "binary", minLength: 1, maxLength: 300, size: "max" }),
);
const label = anyText.map((text) => text.replace(/[.:\0]/g, "_"));
const scalar = fc.constantFrom(0, 1, 2.5, -3, "1", "x", "文", true, null);
const field = fc.constantFrom("n", "m", "字");
const value = fc.dictionary(
  field,
  fc.oneof(scalar, fc.array(scalar), fc.record({ deep: scalar }, { noNullPrototype: true })),
);
const operators = fc.record(
  { $eq: scalar, $ne: scalar, $gt: scalar, $gte: scalar, $lt: scalar, $lte: scalar },
  { requiredKeys: [] },
);
const condition = fc.oneof(
  scalar,
  operators.map((all) => Object.fromEntries(Object.entries(all).slice(-1))),
  fc.record({ $in: fc.array(scalar), $nin: fc.array(scalar, { maxLength: 1 }) }, { requiredKeys: [] }),
);

/** A few names for each history, so that its operations meet. */
const histories = fc
  .tuple(
    fc.array(label, { minLength: 2, maxLength: 2 }),
    fc.array(fc.oneof(anyText, fc.constantFrom("", "a.b:c")), { minLength: 2, maxLength: 3 }),
  )
  .chain(([labels, keys]) => {
    const path = (minLength: number, ...more: string[]) =>
      fc.array(fc.constantFrom(...labels, ...more), { minLength, maxLength: minLength + 1 });
    const item = { namespace: path(1), key: fc.constantFrom(...keys) };
    const page = { limit: fc.constantFrom(0, 1, 3, 10, 10), offset: fc.constantFrom(0, 0, 0, 1, 2) };
    const match = fc.record({ matchType: fc.constantFrom("prefix", "suffix"), path: path(1, "*") });
    const operation = fc.oneof(
      { weight: 4, arbitrary: fc.record({ ...item, value }) },
      { weight: 2, arbitrary: fc.record({ ...item, value: fc.constant(null) }) },
      { weight: 2, arbitrary: fc.record(item) },
      {
        weight: 3,
        arbitrary: fc.record({
          namespacePrefix: path(0),
          filter: fc.dictionary(field, condition, { maxKeys: 1 }),
          ...page,
        }),
      },
      fc.record({
        matchConditions: fc.array(match, { maxLength: 2 }),
        maxDepth: fc.constantFrom(undefined, 1, 2),
        ...page,
      }),
    );
    return fc.array(fc.array(operation, { minLength: 1, maxLength: 4 }), { minLength: 8, maxLength: 14 });
  });

/** InMemoryStore, less the one difference that these operations can show: it remembers empty namespaces. */
async function reference(memory: InMemoryStore, batch) {
  const standing = new InMemoryStore();
  await standing.batch(await memory.search([], { limit: Infinity }));
  const isSame = (a, b) => "value" in a && a.key === b.key && a.namespace.join(":") === b.namespace.join(":");
  const effective = [];
  for (const operation of batch) {
    const last = "value" in operation && batch.findLast((other) => isSame(other, operation));
    const deletesNothing = last?.value === null && !(await memory.get(last.namespace, last.key));
    effective.push(deletesNothing ? { namespace: last.namespace, key: last.key } : operation);
  }
  const [results, lists] = [await memory.batch(effective), await standing.batch(batch)];
  return batch.map((operation, at) => ("matchConditions" in operation ? lists : results)[at]);
}

test("any history of batches gives what InMemoryStore gives", async () => {
  let run = 0;
  let itemsReturned = 0;
  const property = fc.asyncProperty(histories, async (history) => {
    const memory = new InMemoryStore();
    const store = new BoardStore(board, { topic: `run${run++}` });
    for (const batch of [...history, [{ namespacePrefix: [], limit: 100 }]]) {
      // Copied at once: InMemoryStore changes the items that it has handed out.
      const before = await memory.batch(batch.map((read) => ("value" in read ? { namespacePrefix: [] } : read)));
      const gets = withoutTimes(before);
      const expected = withoutTimes(await reference(memory, batch)).map((result, at) =>
        "key" in batch[at] && !("value" in batch[at]) ? gets[at] : result,
      );
      expect(withoutTimes(await store.batch(batch))).toEqual(expected);
      itemsReturned += expected.flat().filter((result) => result?.value).length;
    }
  });
  await fc.assert(property, { seed: 8, numRuns: runs, endOnFailure: true });
  expect(itemsReturned).toBeGreaterThan(200);
});
