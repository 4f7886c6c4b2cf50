// Judges a recorded history. It is pure, and imports nothing of the product.
import { erasureChecks, erasuresOf } from "./erasure-checks.ts";
import { type History, type StoredEntry, type StoredRuling, trueClaim } from "./history.ts";
import { standingsAt } from "./standing.ts";

export interface Violation {
  check: keyof typeof checks;
  detail: string;
}

export function check(history: History): Violation[] {
  return Object.entries(checks).flatMap(([name, run]) =>
    [...run(history)].map((detail) => ({ check: name as Violation["check"], detail })),
  );
}

export const checks = {
  *lost_write({ operations, board }: History) {
    const bySeq = new Map(board.map((record) => [record.seq, record]));
    for (const { id, kind, outcome, seq = 0, target = 0 } of operations) {
      const found = bySeq.get(seq);
      const isThere =
        found?.type === "standing"
          ? (kind === "undo" ? /restore|flag/.test(found.action) : (found.erase ? "erase" : found.action) === kind) &&
            found.targets.includes(target)
          : found?.type === "entry" && found.body?.id === id;
      if (outcome === "acknowledged" && !isThere) yield `${kind} ${id} was acknowledged as #${seq}, and is not there`;
    }
  },

  *phantom_write(history: History) {
    const copies = group(entriesOf(history), ({ body }) => body?.id);
    for (const { id, outcome } of history.operations) {
      const found = copies.get(id) ?? [];
      if (found.length > (outcome === "refused" ? 0 : 1)) yield `${id} was ${outcome}, and is stored as ${list(found)}`;
    }
    for (const { seq, type } of history.board) if (type === "junk") yield `#${seq} is junk`;
  },

  /** A second run on one trigger must repair the first, for a reason that came after it. */
  *doubled_run(history: History) {
    const runs = group(runsOf(history), ([{ writer, task, run }]) => `${writer} ${task} ${run?.origin}`);
    for (const [first, ...repairs] of runs.values()) {
      let before = first;
      for (const run of repairs) {
        const isRepair = run.every(({ kind, supersedes }) => kind === "receipt" || supersedes?.reason === "repair");
        const hadOutputs = before.some(({ kind }) => kind === "entry");
        if ((hadOutputs && !isRepair) || causeOf(run) <= causeOf(before))
          yield `${run[0].writer} wrote ${list(run)} after ${list(before)} for the same trigger`;
        before = run;
      }
    }
  },

  *torn_run(history: History) {
    for (const run of runsOf(history)) {
      const attempts = new Set(run.flatMap(({ body }) => body?.attempt ?? []));
      if (run.length !== run[0].run?.entries || attempts.size > 1)
        yield `${list(run)} is not one whole run of ${run[0].run?.entries} entries`;
    }
  },

  /** In the end each task holds exactly what its job and the rulings call for, repairs included. */
  *wrong_outputs(history: History) {
    const standings = standingsAt(history.board, Infinity);
    const stands = ({ seq, kind }: StoredEntry) => kind === "entry" && /live|flagged/.test(standings.get(seq) ?? "");
    for (const [task, entries] of group(entriesOf(history), (entry) => entry.task)) {
      if (entries[0].topic !== "jobs") continue;
      const found = entries.filter(({ writer }) => writer === "finder");
      if (found.length !== 1) yield `task ${task} has ${found.length} findings of the finder's`;
      const claim = entries.findLast((entry) => isClaim(entry) && stands(entry));
      const text = claim?.body?.text;
      const expected = claim ? [0, 1, 2].map((index) => `part ${index}: ${text}`) : [];
      if (claim?.topic === "findings") expected.push(`report: ${text}`);
      const outputs = entries.filter((entry) => /parts|reports/.test(entry.topic) && stands(entry));
      const actual = outputs.map(({ body }) =>
        body?.texts ? `report: ${body.texts}` : `part ${body?.index}: ${body?.text}`,
      );
      if (String(actual.sort()) !== String(expected))
        yield `task ${task} should hold [${expected.join("; ")}], and holds [${actual.join("; ")}] as ${list(outputs)}`;
    }
  },

  /** A draft ends with one standing summary: a person's, if they corrected it, or else one of its last text. */
  *wrong_summary(history: History) {
    const standings = standingsAt(history.board, Infinity);
    for (const [task, entries] of draftTasks(history)) {
      const summaries = entries.filter(({ topic }) => topic === "summaries");
      const source =
        summaries.findLast(({ writer }) => writer === "review") ?? entries.findLast(({ topic }) => topic === "drafts");
      const actual = summaries.filter(({ seq }) => standings.get(seq) === "live").map(({ body }) => body?.text);
      if (String(actual) !== source?.body?.text)
        yield `task ${task} should end with the text of #${source?.seq}, and has [${actual}]`;
    }
  },

  *doubled_retry(history: History) {
    for (const [draft, ...rest] of draftTasks(history).values()) {
      const outputs = rest.filter(({ kind }) => kind === "entry");
      if (draft.body?.failsWithout && outputs.length > 1) yield `the retries of #${draft.seq} stored ${list(outputs)}`;
    }
  },

  /** A claim that was flagged when it was retracted is flagged again by an undo. */
  *wrong_undo({ operations, board }: History) {
    for (const { kind, outcome, seq = 0, target = 0 } of operations) {
      if (kind !== "undo" || outcome !== "acknowledged") continue;
      const rulings = board.filter(
        (record) => record.type === "standing" && record.by !== "spread" && record.targets.includes(target),
      ) as StoredRuling[];
      const retraction = rulings.findLastIndex((ruling) => ruling.action === "retract" && ruling.seq < seq);
      // An undo's restoration and flag are stored together, so no position shows the claim as live.
      const after = rulings.findLast((ruling) => ruling.seq <= seq + 1 && ruling.action !== "retract");
      if (rulings[retraction - 1]?.action === "flag" && after?.action !== "flag")
        yield `the undo at #${seq} left #${target} unflagged`;
    }
  },

  *restart_wrote({ restarts }: History) {
    for (const { before, after } of restarts) {
      for (const stream of ["board", "verdicts"] as const) {
        if (after[stream] !== before[stream])
          yield `a restart moved the ${stream} from #${before[stream]} to #${after[stream]}`;
      }
    }
  },

  *ruling_refused({ operations }: History) {
    for (const { id, kind, error } of operations) {
      if (error === "board_full" && kind !== "append" && kind !== "update") yield `${kind} ${id} found the board full`;
    }
  },

  *lost_update(history: History) {
    const entries = entriesOf(history);
    const versions = entries.filter(({ topic }) => topic === "tallies");
    for (const [index, { seq, body }] of versions.entries()) {
      const before = versions[index - 1]?.body?.count ?? 0;
      if (body?.count !== before + 1) yield `#${seq} counts ${body?.count} after ${before}`;
    }
    const counted = group(versions, ({ body }) => body?.tick);
    for (const { seq, body } of entries.filter(({ topic }) => topic === "ticks")) {
      const times = counted.get(body?.id ?? "")?.length ?? 0;
      if (times !== 1) yield `the tick #${seq} was counted ${times} times`;
    }
  },

  *wrong_standing({ board, readings }: History) {
    for (const { reader, from, position, standings } of readings) {
      const expected = standingsAt(board, position);
      const read = new Map(standings);
      for (const seq of new Set([...expected.keys(), ...read.keys()])) {
        if (seq >= from && read.get(seq) !== expected.get(seq))
          yield `${reader} read #${seq} as ${read.get(seq)} at position ${position}, where it is ${expected.get(seq)}`;
      }
    }
  },

  /** Every claim is sampled here, and none is checked twice. One may be erased before its turn. */
  *wrong_verdict(history: History) {
    const verdicts = group(history.verdicts, ({ entry }) => entry);
    const erased = erasuresOf(history);
    for (const { seq, body } of entriesOf(history).filter(isClaim)) {
      const given = verdicts.get(seq)?.map(({ verdict }) => verdict) ?? [];
      const expected = body?.text === trueClaim ? "supported" : "contradicted";
      if (given.length === 0 && erased.has(seq)) continue;
      const reason = verdicts.get(seq)?.at(-1)?.reason;
      if (String(given) !== expected)
        yield `#${seq} is ${expected}, and its verdicts are [${given}]${reason ? `: ${reason}` : ""}`;
    }
    for (const { seq } of entriesOf(history).filter(({ topic }) => topic === "poison")) {
      const given = verdicts.get(seq)?.map(({ verdict }) => verdict) ?? [];
      if (given.length !== 1 || given[0] === "supported") yield `#${seq} is poison, and its verdicts are [${given}]`;
    }
  },

  /** Unless a person got there first, a false finding is flagged and a true notice released. Nothing else is. */
  *wrong_policy(history: History) {
    const rulings = history.board.flatMap((record) =>
      record.type === "standing" && record.by !== "spread" ? record.targets.map((seq) => ({ ...record, seq })) : [],
    );
    const byTarget = group(rulings, ({ seq }) => seq);
    for (const { seq, topic, body } of entriesOf(history).filter(isClaim)) {
      const isTrue = body?.text === trueClaim;
      const expected = topic === "findings" ? (isTrue ? "" : "flag") : isTrue ? "release" : "";
      const all = byTarget.get(seq) ?? [];
      const actual = String(all.filter(({ by }) => by === "policy").map(({ action }) => action));
      if (actual !== expected && (actual !== "" || all.length === 0))
        yield `policy should have ruled [${expected}] on #${seq}, and ruled [${actual}]`;
    }
  },

  *watch_gap(history: History) {
    const expected = entriesOf(history).flatMap(({ seq, kind }) => (kind === "receipt" ? [] : [seq]));
    for (const { watcher, seqs } of history.watched) {
      const at = firstDifference(seqs, expected);
      if (at >= 0) yield `${watcher} was given #${seqs[at]} where #${expected[at]} was next`;
    }
  },

  *replicas_differ({ copies }: History) {
    for (const [stream, [first, ...others]] of group(copies, (copy) => copy.stream)) {
      for (const { node, digests } of others) {
        const at = firstDifference(digests, first.digests);
        const held = `they hold ${first.digests.length} and ${digests.length}`;
        if (at >= 0) yield `${first.node} and ${node} differ at message ${at + 1} of ${stream}; ${held}`;
      }
    }
  },

  ...erasureChecks,

  *mishap({ mishaps }: History) {
    yield* mishaps;
  },

  /** A run in which nothing was written would pass every other check. */
  *idle_run({ operations, erasure }: History) {
    for (const kind of ["append", "update", "retract", "correct", ...(erasure ? ["erase"] : [])]) {
      if (!operations.some((item) => item.kind === kind && item.outcome === "acknowledged"))
        yield `no ${kind} was acknowledged`;
    }
  },
};

function entriesOf({ board }: History): StoredEntry[] {
  return board.filter((record) => record.type === "entry");
}

function draftTasks(history: History): Map<string | null, StoredEntry[]> {
  const entries = entriesOf(history).filter(({ topic }) => topic === "drafts" || topic === "summaries");
  return group(entries, ({ task }) => task);
}

function isClaim({ topic, kind }: StoredEntry): boolean {
  return kind === "entry" && (topic === "findings" || topic === "notices");
}

/** Consecutive entries that say they are one run, up to the length that they give for it. */
function runsOf(history: History): StoredEntry[][] {
  const runs: StoredEntry[][] = [];
  const name = ({ writer, run }: StoredEntry) => `${writer} ${run?.trigger} ${run?.cause}`;
  for (const entry of entriesOf(history).filter(({ run }) => run)) {
    const open = runs.at(-1);
    const continues = open && name(open[0]) === name(entry) && open[0].seq + open.length === entry.seq;
    if (continues && open.length < (entry.run?.entries ?? 0)) open.push(entry);
    else runs.push([entry]);
  }
  return runs;
}

function causeOf([{ run }]: StoredEntry[]): number {
  return run?.cause ?? 0;
}

function group<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const found = groups.get(keyOf(item));
    if (found) found.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

function firstDifference<Item>(a: readonly Item[], b: readonly Item[]): number {
  const [longer, other] = a.length > b.length ? [a, b] : [b, a];
  return longer.findIndex((item, index) => item !== other[index]);
}

function list(entries: readonly StoredEntry[]): string {
  return entries.map(({ seq }) => `#${seq}`).join(", ") || "nothing";
}
