import { expect, test } from "vitest";
import { alertsOf, describeAlert } from "./alerts.ts";
import { PresenceTracker } from "./presence.ts";

const queue = (identity, more = {}) => ({ identity, topic: "t", waiting: 0, inProgress: 0, redelivered: 0, ...more });
const crash = (error) => `x\n${JSON.stringify({ ended: "crashed", error })}`;
const stop = (replica) => `${replica}\n{"ended":"stopped"}`;
const alive = [59, "verifier", "v"];

/** The alerts at second 60, after the given messages, each with its second. */
function alerts(messages, more = {}, startedSecond = 0) {
  const tracker = new PresenceTracker(startedSecond * 1000);
  for (const [second, identity, message] of messages) tracker.note(identity, message, second * 1000);
  const charter = { topics: [{ claims: ["text"] }] };
  const state = { charter, queues: [], quotas: [], parked: [], nodes: [], presence: tracker.read(60_000), ...more };
  return alertsOf(state).map((alert) => `${alert.code}: ${describeAlert(alert)}`);
}

test("a healthy swarm has no alert, nor one whose review service has only just started", () => {
  expect(alerts([alive])).toEqual([]);
  expect(alerts([], { queues: [queue("a", { waiting: 1 })] }, 58)).toEqual([]);
});

test("a verifier that is gone raises an alert with its last error, if any topic has claims", () => {
  const messages = [
    [10, "verifier", "v"],
    [11, "verifier", crash("no such folder")],
  ];
  expect(alerts(messages)).toEqual([expect.stringMatching(/^no_verifier: .* Last error: no such folder$/)]);
  expect(alerts([], { charter: { topics: [{ claims: [] }] } })).toEqual([]);
});

test("deferred verdicts raise an alert, and only the verifier can announce them", () => {
  const deferred = { cause: "budget", entries: 3, reason: "1000 of 1000 tokens", since: "noon" };
  const message = `v\n${JSON.stringify({ judge: "llm", limits: "", deferred })}`;
  expect(alerts([[59, "verifier", message]])).toEqual([expect.stringMatching(/3 claims.*budget.*1000 of 1000/)]);
  expect(alerts([alive, [59, "a", message]])).toEqual([]);
});

test("consensus is down when every member is, in one alert with the latest error", () => {
  const charter = { topics: [], consensus: { members: ["m1", "m2"] } };
  const messages = [1, 2, 3].map((second) => [second, "m1", crash("old")]).concat([[9, "m2", crash("no model")]]);
  expect(alerts(messages, { charter })).toEqual([expect.stringMatching(/^consensus_down: .*no model$/)]);
  expect(alerts([[59, "m2", "r"]], { charter })).toEqual([]);
});

test("replicas that vanish are crashes only while a trigger keeps coming back", () => {
  const vanished = [alive, [10, "a", "r1"], [30, "a", "r2"], [59, "a", "r3"]];
  const queues = [queue("a", { inProgress: 1, redelivered: 1 })];
  expect(alerts(vanished, { queues })).toEqual(["crashing: a keeps crashing in mid-run: 2 times in ten minutes."]);
  expect(alerts(vanished, { queues: [queue("a")] })).toEqual([]);
  expect(alerts([...vanished, [31, "a", stop("r2")]], { queues })).toEqual([]);
});

test("reported crashes raise an alert until a minute after the last", () => {
  const crashes = (...seconds) => [alive, ...seconds.map((second) => [second, "a", crash(`at ${second}`)])];
  expect(alerts(crashes(1, 2, 3))).toEqual([expect.stringMatching(/^crashing: .*3 times.* at 3$/)]);
  expect(alerts(crashes(-3, -2, -1))).toEqual([]);
});

test("an agent that runs elsewhere may be absent", () => {
  const queues = [queue("a", { waiting: 2 }), queue("b", { waiting: 1 })];
  expect(alerts([alive], { queues, expected: ["a"] })).toEqual([expect.stringMatching(/^no_replicas: .* a .* 2\.$/)]);
});

test.each([
  [3000, 100_000, []],
  [2000, 100_000, ["disk_low"]],
  [7, 100_000, ["disk_full"]],
  [2, 12, []],
  [1, 12, ["disk_low"]],
  [0, 12, ["disk_full"]],
])("%d MiB free of %d raises %j", (free, total, codes) => {
  const disk = { freeBytes: free * 1024 ** 2, totalBytes: total * 1024 ** 2 };
  expect(alerts([alive], { disk }).map((line) => line.split(":")[0])).toEqual(codes);
});
