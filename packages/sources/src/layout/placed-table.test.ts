import { expect, test } from "vitest";
import { placeCells } from "./placed-table.ts";

const line = (y, ...texts) => ({
  y,
  bold: false,
  spans: texts.map((text, column) => ({ text, left: 100 * column, right: 100 * column + 50 })),
});

test.each([
  [["Valve", "Bo Li"], true],
  [["Housing", "and her team"], false],
])("the crowded line %j leaves a table uncertain: %s", (texts, uncertain) => {
  const lines = [
    line(0, "Item", "Owner", "Cost"),
    line(20, "Pump", "Ann Wu", "400"),
    line(31, ...texts),
    line(51, "Hose", "Cy Ng", "90"),
    line(71, "Tank", "Di Ho", "70"),
  ];
  expect(placeCells(lines).uncertain).toBe(uncertain);
});
