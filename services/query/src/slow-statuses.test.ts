import { expect, test } from "vitest";
import { SlowStatuses } from "./slow-statuses.ts";

test("only a slow status is kept, until something changes or it grows old", () => {
  let nowMs = 0;
  let count = 0;
  const statuses = new SlowStatuses(() => nowMs);
  const ask = (key: string, costMs: number) =>
    statuses.get(key, () => {
      nowMs += costMs;
      return { seq: ++count };
    }).seq;
  expect([ask("small", 1), ask("small", 1), ask("large", 1000), ask("large", 1000)]).toEqual([1, 2, 3, 3]);
  statuses.advance("later");
  expect(ask("large", 1000)).toBe(4);
  statuses.advance("later");
  expect(ask("large", 1000)).toBe(4);
  nowMs += 10_000;
  expect(ask("large", 1000)).toBe(5);
});
