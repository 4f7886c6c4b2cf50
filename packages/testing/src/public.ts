// The public exports of `swarmboard/testing`. Each one is a promise: later releases keep it working.
import { type SwarmOptions, startTestBed, type TestSwarm } from "./test-bed.ts";

export type { SwarmOptions, TestSwarm };

/** Starts a real broker and the swarm's services. Call `stop` when the test ends. */
export async function startSwarm(options: SwarmOptions): Promise<TestSwarm> {
  const { board, connect, idle, verdicts, parked, rule, correct, stop } = await startTestBed(options);
  return { board, connect, idle, verdicts, parked, rule, correct, stop };
}
