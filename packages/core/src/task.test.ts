import { expect, test } from "vitest";
import { CostFold } from "./cost.ts";
import { staleInputs } from "./stale-inputs.ts";
import { directSubtask, parentTask } from "./task-names.ts";
import { checkOf, decideState, resultCandidates } from "./task-rules.ts";

const idle = { task: "t", result: [], withdrawn: [], busy: [], cases: [], failures: [] };
const busy = [{ agent: "a", count: 1 }];
const parkedIn = (task: string) => [{ code: "handler_failed", message: "m", task }];

test.each([
  [{ result: [5] }, "done", undefined],
  [{ result: [5], busy }, "working", undefined],
  [{ result: [5], busy, cases: [3] }, "waiting", undefined],
  [{ busy, failures: parkedIn("t") }, "failed", "handler_failed"],
  [{ busy, failures: parkedIn("t/~1") }, "working", "handler_failed"],
  [{ result: [5], failures: parkedIn("t/~1") }, "done", "handler_failed"],
  [{ failures: parkedIn("t/~1") }, "failed", "handler_failed"],
  [{ result: [5], staleInput: 2, failures: parkedIn("t/~1") }, "failed", "handler_failed"],
  [{ result: [5], staleInput: 2 }, "failed", "withdrawn"],
  [{ result: [5], staleInput: 2, busy }, "working", undefined],
  [{}, "failed", "no_result"],
  [{ withdrawn: [5] }, "failed", "withdrawn"],
  [{ task: "t/~1" }, "done", undefined],
  [{ task: "t/~1", isDropped: true }, "cancelled", undefined],
  [{ busy, cases: [3], isCancelled: true }, "cancelled", undefined],
])("%j is %s", (facts, state, code) => {
  const decided = decideState({ ...idle, isCancelled: false, isDropped: false, ...facts });
  expect([decided.state, decided.failures[0]?.code]).toEqual([state, code]);
});

test("a result is the task's own output, else its subtasks', and with no output topic its last entries", () => {
  const link = (seq, topic, task, reliesOn) => ({ seq, kind: "entry", topic, task, reliesOn });
  const links = [link(1, "out", "t", []), link(2, "in", "t/~1", [1]), link(3, "out", "t/~1", [2])];
  const seqs = (all, outputs) => resultCandidates("t", all, new Set(outputs)).map(({ seq }) => seq);
  expect(seqs([...links, link(4, "out", "t", [3])], ["out"])).toEqual([4]);
  expect(seqs(links, ["out"])).toEqual([3]);
  expect(seqs(links, ["other"])).toEqual([]);
  expect(seqs(links, [])).toEqual([3]);
});

test("an entry is stale if its input was corrected, unless it or the correction relies on the other", () => {
  const link = (seq, ...reliesOn) => ({ seq, reliesOn });
  const replacing = (reason, ...reliesOn) => ({ ...link(3, 1, ...reliesOn), supersedes: { seq: 1, reason } });
  const stale = (next, ...basis) =>
    staleInputs([link(1), ...basis], ({ seq }) => (seq === 1 ? next : undefined)).map(({ entry }) => entry.seq);
  const [correction, informed] = [replacing("correction"), replacing("correction", 2)];
  expect(stale(correction, link(2, 1), link(4, 2))).toEqual([2]);
  expect(stale(correction, link(2, 1), correction, link(4, 2, 3))).toEqual([2]);
  expect(stale(correction, correction, link(4, 1, 3))).toEqual([]);
  expect(stale(informed, link(2, 1), informed)).toEqual([]);
  expect(stale(replacing("update"), link(2, 1))).toEqual([]);
});

test("what was not judged, or could not be told, never counts as supported", () => {
  expect(checkOf(undefined, false)).toBe("unchecked");
  expect(checkOf({ verdict: "unverifiable", unchecked: "over_cap" }, false)).toBe("unchecked");
  expect(checkOf({ verdict: "unverifiable" }, false)).toBe("unsettled");
  expect(checkOf({ verdict: "contradicted" }, false)).toBe("doubted");
  expect(checkOf({ verdict: "contradicted" }, true)).toBe("approved");
});

test("only the separator makes a subtask", () => {
  expect(["a/b", "https://a.example/b", "a/~b/~c"].map(parentTask)).toEqual([undefined, undefined, "a/~b"]);
  expect(directSubtask("a", "a/~b/~c")).toBe("a/~b");
});

test("a call counts once, however many outputs list it, and again each time that it is made", () => {
  const call = (inputTokens) => ({ model: "m", inputTokens, outputTokens: 1 });
  const fold = new CostFold();
  const add = (seq, cause, modelCalls, more = {}) =>
    fold.addEntry({ seq, writer: "a", task: "t/~1", run: { trigger: 1, cause }, provenance: { modelCalls }, ...more });
  add(2, 1, [call(100)]);
  add(3, 1, [call(100), call(100), call(20)]);
  add(4, 1, [call(100), call(100), call(20)]);
  add(6, 5, [call(100)]);
  add(7, 6, [call(100)], { writer: "coordinator" });
  add(8, 0, [call(7)], { run: undefined, task: null });
  fold.addVerdict({ task: "t", judge: "llm/2:big:8b", usage: { requests: 2, inputTokens: 50, outputTokens: 5 } });
  expect(fold.cost()).toMatchObject({
    calls: 7,
    by: [
      { agent: "a", model: "m", calls: 5, inputTokens: 327, outputTokens: 5 },
      { agent: "verifier", model: "big:8b", calls: 2, inputTokens: 50, outputTokens: 5 },
    ],
    byTask: [
      { task: "t", inputTokens: 370 },
      { task: null, inputTokens: 7 },
    ],
  });
});

test("a plan's calls count once, though other entries land between its batches", () => {
  const fold = new CostFold();
  const provenance = { modelCalls: [{ model: "m", inputTokens: 100 }] };
  const run = { trigger: 1, origin: 1, cause: 1 };
  fold.addEntry({ seq: 2, writer: "planner", task: "t/~planner.1.500", run, provenance });
  fold.addEntry({ seq: 3, writer: "other", task: "u", provenance });
  fold.addEntry({ seq: 4, writer: "planner", task: "t/~planner.1.499", run, provenance });
  expect(fold.cost().byTask).toMatchObject([{ calls: 1 }, { calls: 1 }]);
});
