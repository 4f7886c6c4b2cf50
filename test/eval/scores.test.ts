import { expect, test } from "vitest";
import { sampleRows, score } from "./scores.ts";

test("shares are of the wrong rows and of the right ones, and a tie in risk counts as half", () => {
  const row = (wrong, risk) => ({ wrong, risk, suspect: risk > 0.7, supported: risk < 0.3 });
  expect(score([row(true, 0.9), row(true, 0.5), row(false, 0.5), row(false, 0.1)])).toEqual({
    wrongCaught: 50,
    rightFlagged: 0,
    rightSupported: 50,
    wrongSupported: 0,
    auroc: 0.875,
  });
  expect(score([row(false, 0.9)])).toMatchObject({ wrongCaught: Number.NaN, rightFlagged: 100, auroc: Number.NaN });
});

test("a sample takes the same rows for the same seed", () => {
  const rows = Array.from({ length: 300 }, (_, at) => ({ source: `source ${at % 100}`, claim: `claim ${at}` }));
  const sample = sampleRows(rows, 30, "a");
  expect(new Set(sample).size).toBe(30);
  expect(sampleRows(rows.toReversed(), 30, "a")).toEqual(sample);
  expect(sampleRows(rows, 30, "b")).not.toEqual(sample);
});
