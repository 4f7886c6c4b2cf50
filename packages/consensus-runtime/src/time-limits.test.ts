import { expect, test } from "vitest";
import { withTimeLimits } from "./time-limits.ts";

test.each(["score", "group"])("a call to %s that never ends fails alone, and is told to stop", async (step) => {
  const signals = [];
  const call = ({ question, signal }) => {
    signals.push(signal);
    return question === "slow" ? new Promise(() => {}) : "read";
  };
  const thinker = withTimeLimits({ answer() {}, [step]: call }, 20);
  const [slow, quick] = await Promise.allSettled(["slow", "quick"].map((question) => thinker[step]({ question })));
  expect([slow.reason.code, quick.value, signals[0].aborted]).toEqual(["timeout", "read", true]);
  expect(Object.keys(thinker)).toEqual(["answer", step]);
});
