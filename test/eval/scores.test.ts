import { expect, test } from "vitest";
import { score } from "./scores.ts";

const rows = (count, wrong, verdict) =>
  Array(count).fill({ wrong, suspect: verdict === "suspect", supported: verdict === "supported" });

test("balanced accuracy weighs wrong and right claims equally, and an unsettled claim is not a catch", () => {
  const outcomes = [
    ...rows(2, true, "suspect"),
    ...rows(1, true, "unverifiable"),
    ...rows(1, true, "supported"),
    ...rows(1, false, "suspect"),
    ...rows(3, false, "unverifiable"),
    ...rows(6, false, "supported"),
  ];
  expect(score(outcomes)).toEqual({
    balancedAccuracy: 70,
    caught: 50,
    falseAlarms: 10,
    rightSupported: 60,
    wrongSupported: 25,
  });
});
