// erasable-1 is a broker's data folder, with its content keys, and an export of it. The board began plain, and has a
// private topic and an erased entry. Never regenerate it: every later release must open it whole.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { boardOf, VerdictLog } from "@swarmboard/board";
import { expect, test } from "vitest";
import { json } from "../support/cli.ts";
import { copyOfStored, startStored } from "./start.ts";

const stored = fileURLToPath(new URL("erasable-1", import.meta.url));
const { entries, template, encryption, adminKey } = JSON.parse(readFileSync(join(stored, "expected.json"), "utf8"));

test("a stored erasable board opens with all that is encrypted, for its readers only", async () => {
  const { open } = await startStored(await copyOfStored(stored), () => false);
  const [operator, visitor] = [await open("operator"), await open("visitor")];
  expect(await boardOf(operator).read()).toMatchObject({ entries, skipped: [] });
  const log = new VerdictLog(operator.session);
  const verdict = await log.latest(entries.find(({ topic }) => topic === "findings").seq);
  expect(verdict).toMatchObject({ verdict: "supported", parts: [{ text: "The ward has 12 beds." }] });
  expect((await log.evidence(verdict.sources[0].hash)).text).toContain("12 beds");
  const reasons = [];
  for await (const { reason } of log.notes()) reasons.push(reason);
  expect(reasons).toEqual(expect.arrayContaining(["wrong pet", "leaked"]));
  expect(await operator.state.parked()).toMatchObject([{ message: 'cannot use "fail on this record"' }]);
  expect([await operator.state.template(template.hash), await visitor.state.template(template.hash)]).toEqual([
    template.text,
    undefined,
  ]);
  const closed = (await boardOf(visitor).read()).entries.flatMap(({ unreadable }) => unreadable ?? []);
  expect(closed).toEqual(["private", "private", "erased"]);
});

test("its export passes the audit without keys", async () => {
  expect(await json(stored, "audit", "export.jsonl", "--admin-key", adminKey)).toMatchObject({
    ok: true,
    history: { encryption: { ...encryption, erased: 1, keysChecked: false } },
  });
});
