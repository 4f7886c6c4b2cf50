import { expect, test } from "vitest";
import { check } from "./checker.ts";
import { runFaults } from "./run.ts";
import { faultKinds, scheduleFaults } from "./schedule.ts";

test("a swarm on three nodes loses and doubles nothing through one fault of each kind (seed 1)", async () => {
  // Shorter than the command's, but still longer than a worker may be silent.
  const schedule = scheduleFaults(1, faultKinds.length).map((fault) => ({
    ...fault,
    afterMs: fault.afterMs / 2,
    lastsMs: Math.min(fault.lastsMs, 4000),
  }));
  const history = await runFaults({ seed: 1, schedule, gapMs: 300 });
  expect(check(history)).toEqual([]);
  expect(history.faults).toHaveLength(faultKinds.length);
}, 600_000);
