// Random boards: careless writers, and an honest review that lags. Run as a program, `random-boards.ts SEED COUNT`
// prints them as scenarios, with the answers that TypeScript gives.
import { fileURLToPath } from "node:url";
import { decodeRecord, Fold, Rulings, runSteps, Standings } from "@swarmboard/core";
import fc from "fast-check";
import { boardId, messageOf, messagesOf, read, subjects } from "./board.ts";

const recordsPerBoard = 40;

/** The records start at `first`. */
export function randomBoard(seed: number, first = 2) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 25 * recordsPerBoard });
  const pick = (choices) => choices[numbers.pop() % choices.length];
  const chance = (percent) => numbers.pop() % 100 < percent;
  const records = [];
  const decoded = new Map();
  const fold = new Fold(true);
  /** The same decisions with nothing listed, so that standing is derived from parents alone. */
  const decisions = new Rulings();

  function add(record) {
    const seq = first + records.length;
    records.push({ seq, ...record });
    decoded.set(seq, decodeRecord(messageOf(records.at(-1)), subjects, boardId));
    runSteps(fold.take(decoded.get(seq)), (lookup) => decoded.get(lookup.seq));
  }

  function write() {
    const earlier = () => (records.length > 0 ? pick(records).seq : 1);
    const some = (percent) => [...new Set([earlier(), earlier()])].filter(() => chance(percent));
    const written = records.filter(({ ruling }) => !ruling);
    const target = written.length > 0 && chance(45) ? pick(written) : undefined;
    const anywhere = {
      topic: pick(["notes", "notes", "gated"]),
      task: pick(["t", "u", null]),
      key: pick([null, null, "k"]),
    };
    const { topic, task, key } = target && chance(90) ? target : anywhere;
    const writer =
      target && chance(70) ? target.writer : pick(["ann", "ann", "ann", "bob", "bob", "operator", "review"]);
    const last = written.findLast((other) => other.topic === topic && other.task === task && other.key === key);
    const entry = { writer, topic, task, key, reliesOn: some(50), saw: some(30) };
    if (key !== null) entry.previous = chance(85) ? (last?.seq ?? 0) : pick([0, earlier()]);
    if (target) entry.supersedes = { seq: target.seq, reason: pick(["update", "correction", "repair"]) };
    if (target && chance(10)) entry.kind = "tombstone";
    if (chance(60)) entry.run = { trigger: earlier(), origin: 0, cause: 1, entries: pick([1, 2, 2 ** 40]) };
    add(chance(4) ? { ...entry, garbage: true } : entry);
  }

  function rule() {
    const links = records.flatMap(({ seq }) => fold.lineage.get(seq) ?? []);
    if (links.length === 0) return;
    const [{ seq }, action] = [
      pick(links),
      pick(["flag", "flag", "retract", "retract", "restore", "dismiss", "release", "dispute", "dispute", "settle"]),
    ];
    const isOnPair = action === "dispute" || action === "settle";
    const other = (action === "settle" && decisions.disputing(seq)[0]) || pick(links).seq;
    const standings = new Standings(fold.lineage, decisions);
    const stands = (side) => !standings.isHidden(fold.lineage.get(side));
    if (isOnPair && (other === seq || ![seq, other].every(stands))) return;
    const earlierRoots = links.filter((link) => decisions.roots.has(link.seq));
    const target = (root) => {
      const standings = new Standings(fold.lineage, decisions);
      const seqsWhere = (isListed) => links.filter(isListed).map((link) => link.seq);
      const reach = seqsWhere((link) => standings.roots(link.seq).includes(root));
      return { seq: root, reach, exposed: seqsWhere((link) => standings.exposure(link).includes(root)) };
    };
    // Review lists the late descendants of earlier rulings first, unless this ruling says nothing of its position.
    const listsAll = isOnPair || chance(70);
    for (const root of listsAll ? earlierRoots : []) {
      const spread = {
        action: decisions.roots.get(root.seq).action,
        outdated: decisions.roots.get(root.seq).outdated ?? false,
        by: "spread",
        targets: [target(root.seq)],
        through: 0,
      };
      add({ ruling: spread });
    }
    const targets = (isOnPair ? [seq, other] : [seq]).map((side) => ({ seq: side, reach: [], exposed: [] }));
    const ruling = { action, by: "reviewer", targets, through: 0, outdated: action === "flag" && chance(40) };
    const position = first + records.length - 1;
    decisions.apply({ type: "standing", seq: position + 1, ruling });
    add({ ruling: { ...ruling, targets: isOnPair ? targets : [target(seq)], through: listsAll ? position : 0 } });
  }

  while (records.length < recordsPerBoard) (chance(21) ? rule : write)();
  const position = () => pick(records).seq;
  const queries = [
    {},
    { task: "t" },
    { task: null },
    { topics: ["notes"], from: position() },
    { key: "k", from: position() },
  ];
  queries.push({ from: position() }, { from: position(), task: "u" }, { asOf: position() });
  return { records, queries };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [firstSeed, count] = process.argv.slice(2).map(Number);
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const { records, queries } = randomBoard(seed);
    const messages = messagesOf(records);
    const reads = await Promise.all(queries.map(async (query) => ({ query, expected: await read(messages, query) })));
    console.log(JSON.stringify({ about: `seed ${seed}`, records, reads }));
  }
}
