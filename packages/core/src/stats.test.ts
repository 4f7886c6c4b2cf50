import { expect, test } from "vitest";
import { StatsFold } from "./stats.ts";

const hourMs = 3_600_000;

function board(windowMs?: number) {
  const fold = new StatsFold(windowMs);
  let seq = 0;
  const write = ({ template, hour = 0, ...rest }: Record<string, unknown> = {}) => {
    const provenance = { sources: [], toolCalls: [], modelCalls: template ? [{ templateHash: template }] : [] };
    const storedAt = new Date(Number(hour) * hourMs).toISOString();
    fold.add({ seq: ++seq, kind: "entry", topic: "t", writer: "w", storedAt, provenance, ...rest } as never);
    return seq;
  };
  /** `count` writes, of which a reviewer corrects every `nth`. */
  const work = (count: number, nth: number, fields = {}) => {
    for (let index = 1; index <= count; index++) {
      const written = write(fields);
      if (index % nth === 0) write({ writer: "review", supersedes: { seq: written, reason: "correction" } });
    }
  };
  return { fold, write, work };
}

test("counts supersessions by reason, and charges a correction to the writer and template corrected", () => {
  const { fold, write } = board(hourMs);
  const first = write({ template: "a" });
  const second = write({ template: "b", supersedes: { seq: first, reason: "update" } });
  write({ kind: "receipt" });
  write({ writer: "review", hour: 2, supersedes: { seq: second, reason: "correction" } });
  write({ topic: "u", hour: 2, kind: "tombstone", supersedes: { seq: first, reason: "repair" } });
  const stats = fold.stats();
  expect(stats.total).toEqual({ writes: 4, update: 1, correction: 1, repair: 1, corrected: 1 });
  expect(stats.byWriter).toMatchObject([
    { name: "w", writes: 3, correction: 0, corrected: 1 },
    { name: "review", writes: 1, correction: 1, corrected: 0 },
  ]);
  expect(stats.byTemplate).toMatchObject([
    { name: "a", corrected: 0 },
    { name: "b", update: 1, corrected: 1 },
  ]);
  expect(stats.byTopic.map(({ name, writes }) => `${name} ${writes}`)).toEqual(["t 3", "u 1"]);
  expect(stats.byWindow).toMatchObject([
    { name: "1970-01-01T00:00:00.000Z", writes: 2, correction: 0 },
    { name: "1970-01-01T02:00:00.000Z", writes: 2, correction: 1 },
  ]);
});

test("a rise names the writer and the template, and ends when the writes are good again", () => {
  const { fold, work } = board();
  work(2000, 50, { template: "good" });
  work(2000, 50, { template: "edited", writer: "v" });
  expect(fold.rises()).toEqual([]);
  work(100, 5, { template: "edited", writer: "v" });
  expect(fold.rises().map(({ scope, name }) => `${scope} ${name}`)).toEqual(["board ", "writer v", "template edited"]);
  expect(fold.rises()[1]).toMatchObject({ recent: { writes: 100, corrected: 20 }, earlier: { corrected: 40 } });
  work(100, 50, { template: "edited", writer: "v" });
  expect(fold.rises()).toEqual([]);
});

test.each([
  ["a high share that is steady", [[400, 4]]],
  ["a few corrections on a young board", [[4, 1]]],
  [
    "a falling share",
    [
      [200, 2],
      [100, 10],
    ],
  ],
])("%s is no rise", (_, stretches) => {
  const { fold, work } = board();
  for (const [count, nth] of stretches) work(count, nth);
  expect(fold.rises()).toEqual([]);
});
