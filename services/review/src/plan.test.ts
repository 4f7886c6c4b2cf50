// Standing from review's lists, from a reader's own walk, and from a naive definition must be one and the same.
import { Lineage, pack, Rulings, Standings } from "@swarmboard/core";
import { BoardState, Database, objection } from "@swarmboard/projection";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fitRulings, planDecision, spreadRulings } from "./plan.ts";

const envelope = { header: new Uint8Array() };

class Model {
  db = Database.temporary(true);
  state = new BoardState(this.db, new Lineage(this.db));
  position = 0;
  links = [];
  rulings = [];

  write(fields = {}) {
    const link = {
      seq: ++this.position,
      kind: "entry",
      topic: "t",
      writer: "w",
      task: "k",
      key: null,
      reliesOn: [],
      saw: [],
      ...fields,
    };
    this.links.push(link);
    this.state.lineage.add(link);
    this.state.apply({ type: "entry", seq: link.seq, entry: link, envelope });
    return link.seq;
  }

  /** `meanwhile` lands between review's decision and its ruling. */
  rule(action, seq, { includeExposed = false, meanwhile = () => {} } = {}) {
    const { state } = this;
    const decided = action ? planDecision(state, action, [seq], includeExposed).rulings : [];
    const fitted = fitRulings([...spreadRulings(state, this.position), ...decided], this.position, 240_000);
    meanwhile();
    for (const ruling of fitted) {
      const record = { type: "standing", seq: ++this.position, ruling };
      this.rulings.push(record);
      state.apply(record);
    }
  }

  of(seq) {
    return this.state.standings().of(this.state.lineage.get(seq));
  }
}

test("a retraction taints along relies-on at any depth, and only exposes what saw it", () => {
  const board = new Model();
  const root = board.write();
  const child = board.write({ reliesOn: [root] });
  const onlooker = board.write({ saw: [child] });
  const follower = board.write({ reliesOn: [onlooker] });
  board.rule("retract", root);
  const late = board.write({ reliesOn: [board.write({ reliesOn: [child] })] });
  expect([root, child, onlooker, follower, late].map((seq) => board.of(seq).standing)).toEqual([
    "retracted",
    "tainted",
    "live",
    "live",
    "tainted",
  ]);
  expect(board.of(onlooker).exposedTo).toEqual([root]);

  board.rule("restore", root);
  expect([root, child, onlooker, late].map((seq) => board.of(seq))).toMatchObject(
    Array(4).fill({ standing: "live", exposedTo: [] }),
  );
  board.rule("retract", root, { includeExposed: true });
  expect(board.of(follower).standing).toBe("tainted");
});

test("a flag shows on what relies on it, and hides nothing", () => {
  const board = new Model();
  const root = board.write();
  const child = board.write({ reliesOn: [root] });
  board.rule("flag", root);
  expect(board.of(child)).toMatchObject({ standing: "flagged", flags: [root] });
  expect(objection(board.state, "dismiss", board.state.lineage.get(child))).toMatch(/only through #1/);
  board.rule("dismiss", root);
  expect(board.of(child).standing).toBe("live");
});

test("a correction is not tainted by the entry that it corrects, even by way of another", () => {
  const board = new Model();
  const wrong = board.write();
  const critique = board.write({ reliesOn: [wrong] });
  const correction = board.write({ reliesOn: [wrong, critique], supersedes: { seq: wrong, reason: "correction" } });
  board.rule("retract", wrong);
  expect([board.of(correction).standing, board.of(critique).standing]).toEqual(["live", "tainted"]);
});

test("retracting a key's latest version brings back the one before", () => {
  const board = new Model();
  const [first, second] = [board.write({ key: "a" }), board.write({ key: "a" })];
  expect(board.of(first)).toMatchObject({ standing: "superseded", supersededBy: second });
  board.rule("retract", second);
  expect(board.of(first).standing).toBe("live");
});

test("a chain of 30,000 is followed without recursion, and its ruling is split to fit", () => {
  const board = new Model();
  let last = board.write();
  for (let count = 0; count < 30_000; count++) last = board.write({ reliesOn: [last] });
  board.rule("retract", 1);
  expect(board.rulings.map(({ ruling }) => [ruling.by, ruling.targets[0].reach.length])).toEqual([
    ["reviewer", 20_000],
    ["spread", 10_000],
  ]);
  for (let count = 0; count < 20_000; count++) last = board.write({ reliesOn: [last] });
  expect(board.of(last).standing).toBe("tainted");
});

test("a reader that starts after a flag learns from its spreads that it means out of date", () => {
  const board = new Model();
  const root = board.write();
  const [flag] = planDecision(board.state, "flag", [root]).rulings;
  board.state.apply({ type: "standing", seq: ++board.position, ruling: { ...flag, outdated: true } });
  const late = Array.from({ length: 3 }, () => board.write({ reliesOn: [root] }));
  // With room for one number in each list, so that it is split.
  const spreads = fitRulings(spreadRulings(board.state, board.position), board.position, 12);
  expect(spreads).toMatchObject(late.map(() => ({ by: "spread", outdated: true })));
  const part = new Rulings().startingAt(late[0]);
  for (const ruling of spreads) part.apply({ type: "standing", seq: ++board.position, ruling });
  const { lineage } = board.state;
  expect(new Standings(lineage, part).of(lineage.get(late[2])).outdated).toEqual([root]);
});

test("rulings are split to fit a broker with a small limit on messages, and lose nothing", () => {
  const many = (count) => Array.from({ length: count }, (_, index) => 4_000_000_000 + index);
  const small = many(2000).map((seq) => ({ seq, entryHash: "f".repeat(64), reach: [], exposed: [] }));
  const targets = [{ seq: 1, reach: many(30_000), exposed: many(30_000) }, ...small];
  const fitted = fitRulings([{ action: "retract", by: "reviewer", targets, through: 0 }], 7, 65_536);
  expect(Math.max(...fitted.map((ruling) => pack(ruling).length))).toBeLessThan(60_000);
  expect(fitted.flatMap((ruling) => ruling.targets).flatMap(({ reach }) => reach)).toEqual(many(30_000));
  expect(fitted.filter(({ by }) => by === "reviewer").flatMap((ruling) => ruling.targets)).toHaveLength(2001);
});

test("undo returns each entry to what it was, and restore says which doubts it clears", () => {
  const board = new Model();
  const [flagged, dismissed, judgedLate, plain] = [board.write(), board.write(), board.write(), board.write()];
  const child = board.write({ reliesOn: [flagged] });
  const all = [flagged, dismissed, judgedLate, plain];
  for (const seq of [flagged, dismissed]) board.rule("flag", seq);
  board.rule("dismiss", dismissed);
  for (const seq of all) board.rule("retract", seq);
  for (const entry of [dismissed, judgedLate]) board.state.applyVerdict({ seq: entry, entry, verdict: "contradicted" });
  expect(planDecision(board.state, "restore", all).cleared).toEqual([flagged, judgedLate]);
  for (const seq of all) board.rule("undo", seq);
  expect([...all, child].map((seq) => board.of(seq).standing)).toEqual([
    "flagged",
    "live",
    "flagged",
    "live",
    "flagged",
  ]);
  expect(all.filter((seq) => board.state.rulings.isDismissed(seq))).toEqual([dismissed]);
});

test("every reader derives the standing that the definition gives, however far review lags", () => {
  const picks = fc.array(fc.nat(), { maxLength: 2 });
  const write = fc.record({ reliesOn: picks, saw: picks, corrects: fc.option(fc.nat(), { freq: 2 }) });
  const rule = fc.record({
    action: fc.constantFrom("flag", "retract", "restore", "dismiss", undefined),
    at: fc.nat(),
    meanwhile: fc.option(write),
  });
  fc.assert(
    fc.property(fc.array(fc.oneof(write, write, rule), { minLength: 10, maxLength: 40 }), (steps) => {
      const board = new Model();
      const roots = new Map();
      board.write();
      const pick = (at) => board.links[at % board.links.length];
      const append = ({ reliesOn, saw, corrects }) =>
        board.write({
          reliesOn: reliesOn.map((at) => pick(at).seq),
          saw: saw.map((at) => pick(at).seq),
          supersedes: corrects === null ? undefined : { seq: pick(corrects).seq, reason: "correction" },
        });
      for (const step of steps) {
        if ("reliesOn" in step) append(step);
        else if (!step.action || !objection(board.state, step.action, pick(step.at))) {
          const { seq } = pick(step.at);
          board.rule(step.action, seq, { meanwhile: () => step.meanwhile && append(step.meanwhile) });
          if (step.action) roots.set(seq, step.action);
        }
      }
      const reaches = new Map();
      for (const { seq, reliesOn, supersedes } of board.links) {
        const above = reliesOn
          .filter((parent) => parent !== supersedes?.seq)
          .flatMap((parent) => [...reaches.get(parent)]);
        reaches.set(seq, new Set([seq, ...above.filter((root) => root !== supersedes?.seq)]));
      }
      // This reader has the rulings, and of the entries only those that review had not reached.
      const [lineage, rulings] = [new Lineage(), new Rulings()];
      for (const record of board.rulings) rulings.apply(record);
      for (const link of board.links) if (link.seq > rulings.through) lineage.addContext(link);
      for (const link of board.links) {
        const having = (action, seqs) =>
          [...new Set(seqs)].filter((seq) => roots.get(seq) === action).sort((a, b) => a - b);
        const own = reaches.get(link.seq);
        const seen = link.saw
          .flatMap((seq) => [...reaches.get(seq)])
          .filter((seq) => !own.has(seq) && seq !== link.supersedes?.seq);
        const expected = {
          retractions: having("retract", own),
          flags: having("flag", own),
          exposedTo: having("retract", seen),
        };
        expect(board.of(link.seq)).toMatchObject(expected);
        expect(new Standings(lineage, rulings).of(link)).toMatchObject(expected);
      }
    }),
    { seed: 3, numRuns: 150 },
  );
});
