// One suite for both drivers of `Log`: a board on a broker, and its export.
import { exportLines, readHistory } from "@swarmboard/audit";
import { ExportLog } from "@swarmboard/board";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

/** More than one batch of a scan. The charter is #1, and these are #2 on, on topics a, b and c in turn. */
const count = 600;
const drivers = {};
let swarm: TestBed;
const on = (topic) => swarm.operator.session.subjects.entry({ topic });

beforeAll(async () => {
  swarm = await startTestBed({ yaml: "{ board: logs 板, topics: { a: , b: , c: , unused: } }", without: ["verifier"] });
  const { board, operator } = swarm;
  await Promise.all(Array.from({ length: count }, (_, at) => board.append("abc"[at % 3], at, { task: "t" })));
  await board.append("c", "built on #2", { task: "other", cites: [2] });
  await swarm.rule("retract", 2);
  await swarm.idle();
  const lines = exportLines(await readHistory(operator), () => operator.session.signing());
  const messages = [];
  const take = (item) => "message" in item && messages.push(item.message);
  const { heading } = await ExportLog.read(lines, (heading) => ({ heading, take }));
  const log = new ExportLog(heading, messages);
  Object.assign(drivers, {
    stream: { log: operator.log, reader: operator },
    export: { log, reader: await log.reader() },
  });
});
afterAll(() => swarm.stop());

test("tells which of several messages are the last to match their filters", async () => {
  const { log, session } = swarm.operator;
  const isLast = (topic, task, seq) => log.isLastMatch(session.subjects.entry({ topic, task }), seq);
  const [lastOfA, lastOfC] = [count - 1, count + 1];
  const together = [
    isLast("a", "t", 2),
    isLast("a", "t", lastOfA),
    isLast("c", "t", lastOfC),
    isLast("c", undefined, lastOfC),
  ];
  expect(await Promise.all(together)).toEqual([false, true, true, false]);
  expect(await isLast("a", "t", lastOfA)).toBe(true);
  // More subjects follow than one question's answer holds.
  expect(await isLast(undefined, undefined, 2)).toBe(false);
});

describe.each(["stream", "export"])("the %s driver", (name) => {
  const end = count + 3;
  async function scanned(filters, range?) {
    const batches = [];
    for await (const batch of drivers[name].log.scan(filters, range)) batches.push(batch.map(({ seq }) => seq));
    expect(batches).not.toContainEqual([]);
    return batches.flat();
  }

  test("gives a message by its number, as it was stored", async () => {
    const { log } = drivers[name];
    expect(await log.position()).toBe(end);
    expect(log.certainEnd).toBeLessThanOrEqual(end);
    const [message, stored] = [await log.get(3), await swarm.operator.log.get(3)];
    expect(message).toEqual({ ...stored, seq: 3, subject: "entry.logs%20%E6%9D%BF.b.operator.t.~" });
    expect(await log.get(end + 1)).toBeUndefined();
  });

  test("finds the next and the last match", async () => {
    const { log } = drivers[name];
    const found = [log.next(on("b"), 3), log.next(on("b"), 4), log.nextKnown(on("a"), 1), log.last(on("a"))];
    expect((await Promise.all(found)).map(({ seq }) => seq)).toEqual([3, 6, 2, count - 1]);
    const missing = [log.next(on("a"), count), log.next(on("a"), end + 5), log.last(on("unused"))];
    expect(await Promise.all(missing)).toEqual([undefined, undefined, undefined]);
  });

  test("scans in order, within a range that includes both ends", async () => {
    expect(await scanned(">")).toEqual(Array.from({ length: end }, (_, at) => at + 1));
    expect(await scanned(on("a"), { from: 5, to: 11 })).toEqual([5, 8, 11]);
    expect(await scanned([on("c"), on("a")], { to: 8 })).toEqual([2, 4, 5, 7, 8]);
    expect(await scanned("ruling.>", { isTail: true })).toEqual([1, end]);
    expect(await scanned(on("b"), { batchMax: 7 })).toHaveLength(count / 3);
  });

  test("scans nothing where nothing matches", async () => {
    for (const [filters, range] of [
      [on("unused")],
      ["entry.*"],
      [[]],
      [">", { from: end + 1 }],
      [">", { from: 9, to: 8 }],
    ])
      expect(await scanned(filters, range)).toEqual([]);
  });

  test("serves a reader", async () => {
    const { entries } = await drivers[name].reader.read({ task: "other" });
    expect(entries).toMatchObject([{ body: "built on #2", standing: "tainted", retractions: [2] }]);
  });
});
