import { expect, test } from "vitest";
import { CallerLimits } from "./limits.ts";

test("the rate is counted afresh a minute after its first request", () => {
  const limits = new CallerLimits({ requestsPerMinuteMax: 2, openRequestsMax: 9 });
  const waits = [5000, 6000, 7500, 64_999, 65_000].map((nowMs) => limits.enter(nowMs)?.retryAfterSeconds);
  expect(waits).toEqual([undefined, undefined, 58, 1, undefined]);
});

test("a request that is refused for those open does not count against the rate", () => {
  const limits = new CallerLimits({ requestsPerMinuteMax: 2, openRequestsMax: 1 });
  expect(limits.enter(0)).toBeUndefined();
  expect(limits.enter(1)?.message).toMatch("1 requests open");
  limits.leave();
  expect(limits.enter(2)).toBeUndefined();
});
