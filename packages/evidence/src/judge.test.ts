import fc from "fast-check";
import { expect, test } from "vitest";
import { createJudge } from "./index.ts";
import { evidenceCharsMax } from "./reading/library.ts";

const judge = await createJudge({ kind: "rules" });
const check = (claim, text, signal = undefined) => judge.check(claim, [{ id: "page", text }], { signal });

test("parts, passages and spans are always verbatim and in range", async () => {
  const words = `Accuracy rose fell not by from to 4.2% 42% $3m 12,500 Q3 2021 May 5 and but should , . ; : " ( ) 准确率 提高了 百分之四 ， 。 İ ß 😀 ４２ ½ COVID-19 Acme \n \\n constructor`;
  const text = fc
    .array(fc.constantFrom(...words.split(" ")), { maxLength: 30, size: "max" })
    .map((list) => list.join(" "));
  await fc.assert(
    fc.asyncProperty(text, text, async (claim, source) => {
      for (const part of (await check(claim, source)).parts) {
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

test("a changed figure is never supported", async () => {
  const figure = fc.integer({ min: 11, max: 999 });
  await fc.assert(
    fc.asyncProperty(
      figure,
      figure,
      fc.constantFrom("%", " ms", " users", " million"),
      async (stated, claimed, unit) => {
        const { verdict } = await check(
          `Usage rose by ${claimed}${unit}.`,
          `Last week usage rose by ${stated}${unit}.`,
        );
        expect(verdict).toBe(stated === claimed ? "supported" : "contradicted");
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("one sentence is found in a megabyte of similar ones", async () => {
  const rows = Array.from({ length: 25_000 }, (_, at) => `Depot D${at} shipped ${at + 100} crates last week.`).join(
    "\n",
  );
  expect((await check("Depot D24000 shipped 24,100 crates.", rows)).verdict).toBe("supported");
  expect((await check("Depot D24000 shipped 150 crates.", rows)).parts).toMatchObject([
    { verdict: "contradicted", passage: "Depot D24000 shipped 24100 crates last week." },
  ]);
});

test.each(["1", "1,", "a", "a.", " ", '"', "一", "not 5% and ", "A B "])(
  "a long run of %j gets a bounded finding",
  async (unit) => {
    const run = unit.repeat(5000 / unit.length);
    const { parts } = await check(`${run} x`, `y ${run}`);
    expect(parts.every(({ text, passage = "" }) => text.length <= 700 && passage.length <= 700)).toBe(true);
  },
);

test("what is past a limit is never supported, nor called absent", async () => {
  const sentence = "Sales rose 5%. ";
  expect(await check(sentence.repeat(501), sentence)).toMatchObject({
    verdict: "unverifiable",
    reason: expect.stringContaining("over 500 parts"),
  });
  expect((await check(`${sentence}${" ".repeat(100_000)}Sales rose 9%.`, sentence)).verdict).toBe("unverifiable");
  const long = `${sentence}${" ".repeat(evidenceCharsMax)}The fleet has 70 ships.`;
  expect(await check("The fleet has 70 ships.", long)).toMatchObject({
    verdict: "unverifiable",
    reason: expect.stringContaining("too long"),
  });
});

test("reading a large source can be aborted", async () => {
  const controller = new AbortController();
  const checking = check("Sales rose 5%.", "Costs fell.\n".repeat(50_000), controller.signal);
  controller.abort();
  await expect(checking).rejects.toThrow();
});
