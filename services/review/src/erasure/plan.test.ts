import { expect, test } from "vitest";
import { splitOrder } from "./plan.ts";

test("a long order has the notes first and the selected entries last, so that asking again finds the rest", () => {
  const taken = { targets: [1, 2, 3, 4, 5], noteKeys: ["a", "b", "c"], roots: new Set([1, 3]) };
  expect(splitOrder(taken, 2)).toEqual([
    { targets: [], noteKeys: ["a", "b"] },
    { targets: [2], noteKeys: ["c"] },
    { targets: [4, 5], noteKeys: [] },
    { targets: [1, 3], noteKeys: [] },
  ]);
  expect(splitOrder(taken, 8)).toEqual([{ targets: taken.targets, noteKeys: taken.noteKeys }]);
});
