import { expect, test } from "vitest";
import { check, checks } from "./checker.ts";
import { claimOf, type History, trueClaim } from "./history.ts";
import { faultKinds, scheduleFaults } from "./schedule.ts";

/** A false finding that is flagged, corrected and repaired; a notice that is retracted; a counter; and drafts. */
function soundHistory(): History {
  const wrong = claimOf(4200);
  const board = [];
  const add = (record) => board.push({ seq: board.length + 1, ...record });
  const entry = (topic, writer, body, rest = {}) =>
    add({ type: "entry", kind: "entry", topic, writer, task: "a", body, reliesOn: [], ...rest });
  const ruling = (action, by, seq) => add({ type: "standing", action, by, targets: [seq] });
  const from = (trigger, entries = 1, origin = trigger, cause = trigger) => ({
    reliesOn: [trigger],
    run: { trigger, origin, cause, entries },
  });
  const repairs = (seq) => ({ supersedes: { seq, reason: "repair" } });

  entry("jobs", "operator", { id: "job" }); // 1
  entry("findings", "finder", { text: wrong }, from(1)); // 2
  for (const index of [0, 1, 2]) entry("parts", "splitter", { text: wrong, index, attempt: "x" }, from(2, 3)); // 3-5
  ruling("flag", "policy", 2); // 6
  entry("findings", "review", { id: "fix", text: trueClaim }, { supersedes: { seq: 2, reason: "correction" } }); // 7
  for (const index of [0, 1, 2])
    entry("parts", "splitter", { text: trueClaim, index }, { ...from(7, 3, 2), ...repairs(3 + index) }); // 8-10
  entry("reports", "reporter", { texts: [trueClaim] }, from(10, 1, 0)); // 11
  entry("jobs", "operator", { id: "job 2" }, { task: "b" }); // 12
  entry("notices", "finder", { text: trueClaim }, { ...from(12), task: "b" }); // 13
  ruling("release", "policy", 13); // 14
  ruling("retract", "reviewer", 12); // 15
  entry("ticks", "operator", { id: "tick" }, { task: "c" }); // 16
  entry("tallies", "counter", { count: 1, tick: "tick" }, { ...from(16), task: null }); // 17
  entry("tallies", "operator", { count: 2, id: "bump" }, { task: null, supersedes: { seq: 17, reason: "update" } }); // 18
  const draft = (task, more = {}) => {
    entry("drafts", "operator", { text: "draft", ...more }, { task });
    entry("summaries", "splitter", { text: "draft" }, { ...from(board.length), task });
  };
  const corrects = (seq, task) => ({ task, supersedes: { seq, reason: "correction" } });
  draft("d"); // 19, 20
  entry("summaries", "review", { text: "better" }, corrects(20, "d")); // 21
  draft("e"); // 22, 23
  entry("drafts", "review", { text: "newer" }, corrects(22, "e")); // 24
  entry("summaries", "splitter", { text: "newer" }, { ...from(24, 1, 22), ...repairs(23), task: "e" }); // 25
  draft("f", { failsWithout: "file" }); // 26, 27
  entry("poison", "operator", { text: trueClaim }, { task: "g" }); // 28
  for (const action of ["flag", "retract", "restore", "flag"]) ruling(action, "reviewer", 28); // 29-32
  entry("leaks", "operator", { text: "secret" }, { task: "h" }); // 33
  add({ type: "standing", action: "retract", by: "reviewer", targets: [33], erase: true }); // 34

  const outcome = "acknowledged";
  return {
    seed: 0,
    faults: [],
    erasure: { ordered: [{ seq: 33, reviewer: "wipe" }], keyless: ["n1", "n2"].map((node) => ({ node, seqs: [33] })) },
    board,
    operations: [
      { id: "job", kind: "append", outcome, seq: 1 },
      { id: "fix", kind: "correct", outcome, seq: 7 },
      { id: "strike", kind: "retract", outcome, seq: 15, target: 12 },
      { id: "bump", kind: "update", outcome, seq: 18 },
      { id: "tick", kind: "append", outcome: "unknown" },
      { id: "never", kind: "append", outcome: "unknown" },
      { id: "back", kind: "undo", outcome, seq: 31, target: 28 },
      { id: "late", kind: "append", outcome: "refused", error: "board_full" },
      { id: "wipe", kind: "erase", outcome, seq: 34, target: 33 },
    ],
    restarts: [{ before: { board: 18, verdicts: 3 }, after: { board: 18, verdicts: 3 } }],
    verdicts: [
      { entry: 2, verdict: "contradicted" },
      { entry: 7, verdict: "supported" },
      { entry: 28, verdict: "unverifiable" },
      { entry: 13, verdict: "supported" },
    ],
    readings: [
      { reader: "early", from: 5, position: 6, standings: [[5, "flagged"]] },
      { reader: "middle", from: 13, position: 13, standings: [[13, "held"]] },
      {
        reader: "late",
        from: 12,
        position: 15,
        standings: [
          [12, "retracted"],
          [13, "tainted"],
        ],
      },
      {
        reader: "last",
        from: 17,
        position: 18,
        standings: [
          [17, "superseded"],
          [18, "live"],
        ],
      },
      { reader: "after", from: 33, position: 34, standings: [[33, "retracted"]], unreadable: [33] },
    ],
    watched: [{ watcher: "w", seqs: board.filter(({ type }) => type === "entry").map(({ seq }) => seq) }],
    copies: ["n1", "n2"].map((node) => ({ stream: "board", node, digests: ["a", "b"] })),
    mishaps: [],
  };
}

const at = (history, seq) => history.board.find((record) => record.seq === seq);
const again = (history, seq, change = {}) => history.board.push({ ...at(history, seq), seq: 35, ...change });
const remove = (history, seq) => history.board.splice(history.board.indexOf(at(history, seq)), 1);

const damages: [keyof typeof checks, string, (history) => unknown][] = [
  ["lost_write", "an acknowledged entry is gone", (history) => remove(history, 18)],
  ["lost_write", "another entry has its number", (history) => (at(history, 1).body.id = "other")],
  ["lost_write", "an acknowledged ruling is gone", (history) => remove(history, 15)],
  ["phantom_write", "a retried write is stored twice", (history) => again(history, 16)],
  ["phantom_write", "a refused write is stored", (history) => (history.operations[4].outcome = "refused")],
  ["phantom_write", "junk is stored", (history) => history.board.push({ seq: 35, type: "junk" })],
  ["doubled_run", "a handler's output lands twice", (history) => again(history, 11)],
  [
    "doubled_run",
    "one repair lands twice",
    (history) => again(history, 11, { supersedes: { seq: 11, reason: "repair" } }),
  ],
  ["torn_run", "part of a batch is missing", (history) => remove(history, 5)],
  ["torn_run", "a batch mixes two attempts", (history) => (at(history, 4).body.attempt = "y")],
  ["wrong_outputs", "a trigger has no output", (history) => remove(history, 11)],
  ["wrong_outputs", "a job has no finding", (history) => remove(history, 13)],
  ["wrong_outputs", "an output is not repaired", (history) => remove(history, 8)],
  [
    "wrong_summary",
    "a stale repair replaces a person's correction",
    (history) => again(history, 20, { supersedes: { seq: 21, reason: "repair" } }),
  ],
  ["wrong_summary", "an agent that was away makes no repair", (history) => remove(history, 25)],
  ["doubled_retry", "each of two retries stores an output", (history) => again(history, 27)],
  ["wrong_undo", "an undo dismisses the flag", (history) => remove(history, 32)],
  ["restart_wrote", "a restart issues a rerun", (history) => history.restarts[0].after.board++],
  ["restart_wrote", "a restart checks a claim again", (history) => history.restarts[0].after.verdicts++],
  ["ruling_refused", "a full board refuses a retraction", (history) => (history.operations[7].kind = "retract")],
  ["wrong_verdict", "a poisonous entry never gets its verdict", (history) => history.verdicts.splice(2, 1)],
  ["wrong_policy", "a thawed leader repeats a flag", (history) => again(history, 6)],
  ["replicas_differ", "a torn tail is never mended", (history) => (history.copies[1].digests[1] = "missing")],
  ["lost_update", "an update overwrites another", (history) => (at(history, 18).body.count = 1)],
  ["lost_update", "a tick is counted twice", (history) => (at(history, 18).body.tick = "tick")],
  ["lost_update", "a tick is not counted", (history) => delete at(history, 17).body.tick],
  ["wrong_standing", "a reader misses a taint", (history) => (history.readings[2].standings[1][1] = "live")],
  ["wrong_standing", "a reader misses an entry", (history) => history.readings[3].standings.pop()],
  ["wrong_verdict", "a claim has no verdict", (history) => history.verdicts.pop()],
  ["wrong_verdict", "a claim has two", (history) => history.verdicts.push(history.verdicts[0])],
  ["wrong_verdict", "an outage becomes a verdict", (history) => (history.verdicts[1].verdict = "unverifiable")],
  ["wrong_policy", "a false finding is not flagged", (history) => remove(history, 6)],
  ["wrong_policy", "a true notice stays held", (history) => remove(history, 14)],
  ["watch_gap", "a watcher skips an entry", (history) => history.watched[0].seqs.splice(3, 1)],
  ["watch_gap", "a watcher stops early", (history) => history.watched[0].seqs.pop()],
  ["replicas_differ", "a node has another message", (history) => (history.copies[1].digests[1] = "c")],
  ["replicas_differ", "a node lacks the last message", (history) => history.copies[0].digests.pop()],
  ["lost_write", "an acknowledged erasure only retracts", (history) => delete at(history, 34).erase],
  ["unfinished_erasure", "an order gets no ruling", (history) => remove(history, 34)],
  ["unfinished_erasure", "one node keeps the key", (history) => history.erasure.keyless[1].seqs.pop()],
  ["wrong_erasure", "a refused erasure is made", (history) => (history.operations[8].outcome = "refused")],
  ["wrong_erasure", "no note says who erased", (history) => history.erasure.ordered.pop()],
  ["wrong_erasure", "another entry loses its key", (history) => history.erasure.keyless[0].seqs.push(28)],
  ["undone_erasure", "an erased entry is restored", (history) => again(history, 31, { targets: [33] })],
  ["undone_erasure", "a reader still gets the content", (history) => history.readings[4].unreadable.pop()],
  ["unreadable_entry", "a reader gets no key for a live entry", (history) => (history.readings[3].unreadable = [18])],
  ["mishap", "a trigger is parked", (history) => history.mishaps.push("finder parked #1")],
  ["idle_run", "nothing was acknowledged", (history) => (history.operations = [])],
];

test("a sound history passes", () => expect(check(soundHistory())).toEqual([]));

test.each(damages)("%s fails when %s", (name, _, damage) => {
  const history = soundHistory();
  damage(history);
  expect(check(history).map((violation) => violation.check)).toContain(name);
});

test("every check is shown to fail", () => {
  expect(new Set(damages.map(([name]) => name))).toEqual(new Set(Object.keys(checks)));
});

test("a seed fixes the schedule, and its first faults hold one of each kind", () => {
  expect(scheduleFaults(7, 30)).toEqual(scheduleFaults(7, 30));
  expect(scheduleFaults(7, 30)).not.toEqual(scheduleFaults(8, 30));
  expect(new Set(scheduleFaults(7, faultKinds.length).map(({ kind }) => kind))).toEqual(new Set(faultKinds));
});
