import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createComparer } from "../../packages/evidence/src/index.ts";
import { readEndpoint } from "../../packages/model/src/index.ts";
import { modelServer } from "../support/model-server.ts";

const pairs = readFileSync(new URL("conflict-pairs.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("the rules report a changed figure, date, denial or direction, and no near miss", async () => {
  const rules = await createComparer({ kind: "rules" });
  for (const { a, b, conflict, kind } of pairs) {
    const isPlain = conflict && ["figure", "date", "negation", "direction"].includes(kind);
    for (const [claim, other] of [
      [a, b],
      [b, a],
    ]) {
      const { clashes } = await rules.compare({ text: claim }, [{ text: other }]);
      expect(clashes.length, `${claim} | ${other}`).toBe(Number(isPlain));
    }
  }
});

async function compareBy(reply) {
  const server = await modelServer(() => reply);
  const comparer = await createComparer({ kind: "llm", endpoint: readEndpoint(server.env) });
  const others = ["Acme has 1,200 employees.", "Acme is old. It is in Leeds.", "Apex is new. It is small."];
  const claim = { text: "Acme is in Porto. Acme has 3,400 employees." };
  return comparer.compare(
    claim,
    others.map((text) => ({ text })),
  );
}

test("a model's conflict counts only if it names a sentence on each side", async () => {
  const item = { why: "", conflict: true, kind: "name", newSentence: 1 };
  const claims = [
    { n: 1, why: "", conflict: false, kind: null, newSentence: null },
    { ...item, n: 2, earlierSentence: 2 },
    { ...item, n: 3, earlierSentence: 7 },
    { ...item, n: 9, earlierSentence: 1 },
  ];
  const { clashes, usage } = await compareBy(JSON.stringify({ claims }));
  expect(clashes).toEqual([{ other: 1, kind: "name", span: { start: 0, end: 17 }, otherSpan: { start: 13, end: 28 } }]);
  expect(usage.requests).toBe(1);
});

test("an outage gives no comparison, and a reply in the wrong form leaves it to the rules", async () => {
  await expect(compareBy({ status: 503, headers: { "retry-after": "60" } })).rejects.toMatchObject({
    code: "model_unavailable",
  });
  expect((await compareBy("I would rather not.")).judge).toBe("conflict-rules/1");
});
