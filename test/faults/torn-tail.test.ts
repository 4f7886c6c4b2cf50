import { expect, test } from "vitest";
import { checkTornTails, runTornTails } from "./torn-tail.ts";

test("a single broker that loses its tail twice gives no number, verdict or release to another entry (seed 1)", async () => {
  expect(checkTornTails(await runTornTails(1, 2))).toEqual([]);
}, 240_000);

test("the checker of torn tails reports each kind of violation", () => {
  const entry = (seq, id, isTrue = true) => ({ seq, id, isTrue, standing: "live", verdict: "supported" });
  const first = { written: [], found: [entry(2, "a"), entry(3, "b")], misapplied: [] };
  const second = {
    tear: { reached: 4, wasRefused: false },
    written: [entry(4, "c"), entry(5, "d")],
    found: [entry(3, "b"), entry(4, "c", false)],
    misapplied: [6],
  };
  expect(checkTornTails([first, second])).toEqual([
    "start 2: the torn board was not refused",
    "start 2: #4 was used twice",
    "start 2: #5 is missing, with no tear since",
    "start 2: #2 is lost, and #3 after it is not",
    "start 2: #4 is supported and live, not contradicted and held",
    "start 2: the ruling #6 falls on another entry",
  ]);
});
