import { Lineage } from "@swarmboard/core";
import { BoardState, Database } from "@swarmboard/projection";
import { expect, test } from "vitest";
import { RerunDelay } from "./rerun-delay.ts";

const state = new BoardState(Database.temporary(true), new Lineage());

/** When a rerun is first ready, if each of these moments brings a ruling that calls for it. */
function readyAtMs(rulingsAtMs, delayMs = 1000) {
  const delay = new RerunDelay(delayMs);
  for (let nowMs = 0; ; nowMs += 100) {
    const since = rulingsAtMs.filter((atMs) => atMs <= nowMs).length;
    delay.advance(since, nowMs);
    if (delay.readiness(state, nowMs)({ ruling: { since }, firstSince: 1 })) return nowMs;
  }
}

test("a rerun waits until its inputs have been quiet, and at most a minute", () => {
  expect(readyAtMs([0])).toBe(1000);
  expect(readyAtMs([0], 0)).toBe(0);
  expect(readyAtMs([0, 900, 1800, 2700, 3600])).toBe(4600);
  expect(readyAtMs(Array.from({ length: 500 }, (_, index) => index * 500))).toBe(60_000);
});
