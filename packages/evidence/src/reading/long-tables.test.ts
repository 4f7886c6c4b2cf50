import { expect, test } from "vitest";
import { planReading } from "../llm/plan.ts";
import { judgeByRules } from "../rules/rules.ts";
import { cellsIndexedMax, narrowTables } from "./long-tables.ts";

const sheet = (count) => {
  const rows = Array.from({ length: count }, (_, n) => ({
    groups: [],
    cells: [{ text: `Shop ${n}` }, { text: String(n % 90), value: n % 90 }, { text: String(7 * n), value: 7 * n }],
  }));
  const table = { kind: "table", scope: [], columns: [["Shop"], ["Staff"], ["Sales"]], rows };
  return [{ id: "sheet", kind: "source", document: { blocks: [table], unread: [] } }];
};
const long = sheet(cellsIndexedMax / 3 + 1);

test("a table within the limit keeps every row", () => {
  const evidence = sheet(cellsIndexedMax / 3);
  expect(narrowTables("Shop 5 had sales of 35.", evidence)[0]).toBe(evidence[0]);
});

test.each([
  ["Shop 19234 had sales of 134,638.", "supported"],
  ["Shop 19234 had sales of 134,645.", "contradicted"],
  ["Shop 19234 had sales of 134,638. Shop 12 had sales of 84.", "supported"],
  ["Sales were 134,638.", "unverifiable"],
  ["Together they brought in 1,400,070,000.", "unverifiable"],
])("against a long table, %j is %s", (claim, verdict) => expect(judgeByRules(claim, long).verdict).toBe(verdict));

test("the model is shown the claim's row, and told of no absence", () => {
  const { requests, gap } = planReading("Shop 19234 did well.", long, 16_000);
  expect(requests[0].excerpts[0].text).toContain("| Shop 19234 | 64 | 134638 |");
  expect(gap).toContain("only the rows most like the claim");
});
