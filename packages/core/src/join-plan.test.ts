import { expect, test } from "vitest";
import { isJoinOpen, planJoin } from "./join-plan.ts";

const input = (seq, topic, more = {}) => ({
  ...{ seq, topic, kind: "entry", writer: "ann", standing: "live", retractions: [] },
  ...{ storedAt: new Date(0).toISOString(), ...more },
});
const [a, b, laterB] = [input(1, "a"), input(2, "b"), input(3, "b")];
const retractedB = input(2, "b", { standing: "retracted", retractions: [2] });
const when = (inputs) => ["a", "b"].every((topic) => inputs.some((item) => item.topic === topic));
const rerun = (since) => ({ action: "rerun", trigger: 2, since });
const ran = (standing) => ({ trigger: 2, cause: 5, generation: 0, outputs: [input(6, "out", { standing })] });

test.each([
  ["the entry that completes the task runs it", { entry: b }, [a, b], "run 1,2"],
  ["an earlier entry leaves the run to that one", { entry: a }, [a, b], "none"],
  ["so does a later entry", { entry: laterB }, [a, b, laterB], "none"],
  ["the run takes inputs that came meanwhile", { entry: b }, [a, b, laterB], "run 1,2,3"],
  ["after a retraction any delivery can complete it", { entry: a }, [a, retractedB, laterB], "run 1,3"],
  ["the agent's own entries are no inputs", { entry: b }, [a, { ...b, writer: "self" }], "none"],
  ["the first entry waits for the deadline", { entry: a, deadlineMs: 1100 }, [a], "wait 100"],
  ["other entries do not", { entry: input(2, "a"), deadlineMs: 1100 }, [a, input(2, "a")], "none"],
  ["at the deadline it runs on what there is", { entry: a, deadlineMs: 1000 }, [a], "run 1 late"],
  ["outputs go when the condition fails", { entry: a, ruling: rerun(9), lastRun: ran("live") }, [a], "withdraw 1 late"],
  ["tainted outputs stay, to be restored", { entry: a, ruling: rerun(9), lastRun: ran("tainted") }, [a], "none"],
])("%s", (_, { deadlineMs, ...delivery }, entries, expected) => {
  const plan = planJoin({ when, deadlineMs, ignoredWriter: "self" }, delivery, entries, 1000);
  const words = [plan.action, plan.delayMs, plan.inputs?.map(({ seq }) => seq), plan.timedOut && "late"];
  expect(words.filter(Boolean).join(" ")).toBe(expected);
});

test.each([
  ["a rerun for a change after the run's cause", { entry: b, ruling: rerun(6), lastRun: ran("live") }, true],
  ["a rerun that the run has answered", { entry: b, ruling: rerun(5), lastRun: ran("live") }, false],
  ["an input that the run had", { entry: a, lastRun: ran("tainted") }, false],
  ["a later input beside outputs that stand", { entry: laterB, lastRun: ran("live") }, false],
  ["a later input that can replace a retracted one", { entry: laterB, lastRun: ran("tainted") }, true],
])("whether a finished task opens again: %s", (_, delivery, expected) => {
  expect(isJoinOpen({ origin: delivery.entry.seq, ...delivery })).toBe(expected);
});
