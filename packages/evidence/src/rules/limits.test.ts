import fc from "fast-check";
import { expect, test } from "vitest";
import { documentCharsMax } from "../reading/document-index.ts";
import { judgeByRules } from "./rules.ts";

const checkDocument = (claim, document) => judgeByRules(claim, [{ id: "page", kind: "source", document }]);
const paragraphs = (...texts) => ({
  blocks: texts.map((text) => ({ kind: "paragraph", text, scope: [] })),
  unread: [],
});
const check = (claim, text) => checkDocument(claim, paragraphs(text));

test("parts, passages and spans are always verbatim and in range", () => {
  const words = `Accuracy rose fell not by from to 4.2% 42% $3m 12,500 Q3 2021 May 5 and but should , . ; : " ( ) 准确率 提高了 百分之四 ， 。 İ ß 😀 ４２ ½ COVID-19 Acme \n \\n constructor`;
  const text = fc
    .array(fc.constantFrom(...words.split(" ")), { maxLength: 30, size: "max" })
    .map((list) => list.join(" "));
  fc.assert(
    fc.property(text, text, (claim, source) => {
      for (const part of check(claim, source).parts) {
        expect(claim).toContain(part.text);
        expect(source).toContain(part.passage ?? "");
        for (const [span, within] of [
          [part.claimSpan, part.text],
          [part.passageSpan, part.passage],
        ]) {
          if (span) expect(span.start >= 0 && span.start < span.end && span.end <= within.length).toBe(true);
        }
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a changed figure is never supported", () => {
  const figure = fc.integer({ min: 11, max: 999 });
  fc.assert(
    fc.property(figure, figure, fc.constantFrom("%", " ms", " users", " million"), (stated, claimed, unit) => {
      const { verdict } = check(`Usage rose by ${claimed}${unit}.`, `Last week usage rose by ${stated}${unit}.`);
      expect(verdict).toBe(stated === claimed ? "supported" : "contradicted");
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("one sentence is found in a megabyte of similar ones", () => {
  const rows = Array.from({ length: 25_000 }, (_, at) => `Depot D${at} shipped ${at + 100} crates last week.`).join(
    "\n",
  );
  expect(check("Depot D24000 shipped 24,100 crates.", rows).verdict).toBe("supported");
  expect(check("Depot D24000 shipped 150 crates.", rows).parts).toMatchObject([
    { verdict: "contradicted", passage: "Depot D24000 shipped 24100 crates last week." },
  ]);
});

test.each(["1", "1,", "a", "a.", " ", '"', "一", "not 5% and ", "A B "])(
  "a long run of %j gets a bounded finding",
  (unit) => {
    const run = unit.repeat(5000 / unit.length);
    const { parts } = check(`${run} x`, `y ${run}`);
    expect(parts.every(({ text, passage = "" }) => text.length <= 700 && passage.length <= 700)).toBe(true);
  },
);

test("what is past a limit is never supported, nor called absent", () => {
  const sentence = "Sales rose 5%. ";
  expect(check(sentence.repeat(501), sentence)).toMatchObject({
    verdict: "unverifiable",
    reason: expect.stringContaining("over 500 sentences"),
  });
  expect(check(`${sentence}${" ".repeat(100_000)}Sales rose 9%.`, sentence).verdict).toBe("unverifiable");
  const cell = { text: "x".repeat(120) };
  const rows = Array(Math.ceil(documentCharsMax / 1_000_000)).fill({ groups: [], cells: [cell] });
  const table = { kind: "table", scope: [], columns: [["x".repeat(1_000_000)]], rows };
  const blocks = [table, ...paragraphs("The fleet has 70 ships.").blocks];
  expect(checkDocument("The fleet has 70 ships.", { blocks, unread: [] })).toMatchObject({
    verdict: "unverifiable",
    reason: expect.stringContaining("too long"),
  });
});
