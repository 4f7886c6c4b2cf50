// The clients of a fault run. They write, rule, read and watch through the faults, and record what they are told.
import { boardOf, type Connection, openConnection, pause, type Session } from "@swarmboard/board";
import { BoardError, builtIn, type Entry, hasCode, messageOf } from "@swarmboard/core";
import type { LocalSwarm } from "@swarmboard/deploy";
import { askReview } from "@swarmboard/operator";
import { until } from "../support/cluster.ts";
import { type Body, claimOf, type History, type Operation, trueClaim } from "./history.ts";
import { pick, type Random, seeded } from "./schedule.ts";

export interface Workload {
  /** Carries out one operation, and records what came of it. */
  record(kind: Operation["kind"], act: (id: string) => Promise<number | undefined>, target?: number): Promise<void>;
  /** Asks review to erase one entry, and records what came of it. */
  erase(session: Session, entry: Pick<Entry, "seq" | "body">): Promise<void>;
  /** What the entries held that clients asked to erase, by their number. */
  erasedBodies: Map<number, Body>;
  /** Suspends the clients. Resolves, with the way to release them, when their steps have ended. */
  hold(): Promise<() => void>;
  /** Stops writing. Reading and watching go on. */
  quiet(): Promise<void>;
  /** Has the readers that lived through the faults read the whole board. */
  readAll(): Promise<void>;
  close(): Promise<void>;
}

const clients = 3;
/** Rulings go to recent findings, whose descendants may still be on their way. */
const recentFindings = 12;
const rulingWaitMs = 4000;

export async function startWorkload(local: LocalSwarm, history: History, gapMs: number): Promise<Workload> {
  const open = () => Promise.all(Array.from({ length: clients }, () => openConnection(local.access(builtIn.operator))));
  const [writers, readers, watchers] = await Promise.all([open(), open(), open()]);
  const [quieting, closing] = [new AbortController(), new AbortController()];
  const findings: number[] = [];
  /** The findings and notices that a watcher has read. */
  const claims: Entry[] = [];
  const erasedBodies: Workload["erasedBodies"] = new Map();
  const mishap = (who: string) => (error: unknown) => void history.mishaps.push(`${who} failed: ${messageOf(error)}`);
  let loops = 0;
  let isHeld = false;
  let busy = 0;
  const repeat = async (everyMs: number, step: (random: Random) => unknown) => {
    const random = seeded(history.seed + ++loops / 1000);
    for (; !quieting.signal.aborted; await pause(2 * everyMs * random(), quieting.signal)) {
      if (isHeld) continue;
      busy++;
      await step(random);
      busy--;
    }
  };

  const record = async (kind: Operation["kind"], act: (id: string) => Promise<number | undefined>, target?: number) => {
    const operation: Operation = { id: `op${history.operations.length}`, kind, outcome: "unknown", target };
    history.operations.push(operation);
    try {
      operation.seq = await act(operation.id);
      operation.outcome = "acknowledged";
    } catch (error) {
      if (!(error instanceof BoardError)) mishap(operation.id)(error);
      operation.error = error instanceof BoardError ? error.code : messageOf(error);
      if (!hasCode(error, "outcome_unknown")) operation.outcome = "refused";
    }
  };

  const write = (reader: Connection, random: Random) => {
    const board = boardOf(reader);
    const roll = random();
    const text = random() < 0.75 ? trueClaim : claimOf(4200);
    const topic = random() < 0.75 ? "findings" : "notices";
    if (roll < 0.5) return record("append", async (id) => (await board.append("jobs", { id, text, topic })).seq);
    if (roll < 0.75) return record("append", async (id) => (await board.append("ticks", { id })).seq);
    const next = (id: string) => (last?: { count: number }) => ({ count: (last?.count ?? 0) + 1, id });
    return record("update", async (id) => (await board.update("tallies", "total", next(id))).seq);
  };

  const rule = async (random: Random) => {
    const { session } = pick(writers, random());
    const kind = pick(["retract", "retract", "correct", "correct", "restore", "undo"] as const, random());
    const retracted = history.operations
      .flatMap((item) => (item.kind === "retract" && item.seq && item.target) || [])
      .filter((target) => findings.includes(target));
    const seq = pick((kind === "restore" || kind === "undo" ? retracted : findings).slice(-recentFindings), random());
    const text = random() < 0.5 ? trueClaim : claimOf(500 + (history.operations.length % 400));
    // The finding may have been erased, and with it the sources that a correction would inherit.
    const sources = ["file:sources/survey.txt"];
    const ask = (id: string) =>
      kind === "correct"
        ? askReview(session, "correct", { seq, body: { id, text }, sources, reviewer: id })
        : askReview(session, "decide", { action: kind, selector: { seqs: [seq] }, reviewer: id });
    if (!seq) return;
    await waitBriefly(record(kind, async (id) => (await ask(id)).written, seq));
  };

  const erase: Workload["erase"] = (session, { seq, body }) => {
    erasedBodies.set(seq, body as Body);
    // A correction stays, since the checker needs its body and it may land before any client has read it.
    const request = { selector: { seqs: [seq] }, keepCorrections: true, seenAt: seq };
    return record(
      "erase",
      async (reviewer) => (await askReview(session, "erase", { ...request, reviewer })).written,
      seq,
    );
  };
  const eraseRecent = (random: Random) => {
    const [{ session }, claim] = [pick(writers, random()), pick(claims.slice(-recentFindings), random())];
    return claim && waitBriefly(erase(session, claim));
  };

  const read = async (reader: Connection, index: number, from: number) => {
    history.readings.push(await readStandings(reader, `reader ${index}`, from));
  };
  const readRecent = (reader: Connection, index: number) =>
    read(reader, index, findings.at(-2 * recentFindings) ?? 1).catch((error: unknown) => {
      if (!hasCode(error, "broker_unreachable")) mishap(`reader ${index}`)(error);
    });

  const watch = async (reader: Connection, index: number) => {
    const seqs: number[] = [];
    history.watched.push({ watcher: `watcher ${index}`, seqs });
    for await (const entry of boardOf(reader).watch({ from: "beginning", all: true, signal: closing.signal })) {
      seqs.push(entry.seq);
      if (entry.topic === "findings" && entry.seq > (findings.at(-1) ?? 0)) findings.push(entry.seq);
      const isClaim = /findings|notices/.test(entry.topic) && entry.kind === "entry" && !entry.unreadable;
      if (isClaim && entry.seq > (claims.at(-1)?.seq ?? 0)) claims.push(entry);
    }
  };

  const watching = watchers.map((reader, index) => watch(reader, index).catch(mishap(`watcher ${index}`)));
  const working = [
    ...writers.map((reader) => repeat(gapMs, (random) => write(reader, random))),
    ...readers.map((reader, index) => repeat(2000, () => readRecent(reader, index))),
    repeat(2 * gapMs, rule),
    ...(history.erasure ? [repeat(5 * gapMs, eraseRecent)] : []),
  ];
  const quiet = async () => {
    quieting.abort();
    await Promise.all(working);
  };
  return {
    record,
    erase,
    erasedBodies,
    async hold() {
      isHeld = true;
      await until("the clients to pause", () => busy === 0);
      return () => {
        isHeld = false;
      };
    },
    quiet,
    readAll: async () => void (await Promise.all(readers.map((reader, index) => read(reader, index, 1)))),
    async close() {
      quieting.abort();
      closing.abort();
      await Promise.all([...writers, ...readers, ...watchers].map(({ session }) => session.close()));
      await Promise.all([...working, ...watching]);
    },
  };
}

export async function readStandings(reader: Connection, name: string, from: number): Promise<History["readings"][0]> {
  const { entries, position } = await reader.read({ from });
  const unreadable = entries.filter((entry) => entry.unreadable && entry.body === null).map(({ seq }) => seq);
  return { reader: name, from, position, standings: entries.map(({ seq, standing }) => [seq, standing]), unreadable };
}

/** A review service that is frozen keeps its caller waiting for minutes, so the next request need not wait. */
function waitBriefly(asked: Promise<void>): Promise<void> {
  const answered = new AbortController();
  void asked.finally(() => answered.abort());
  return pause(rulingWaitMs, answered.signal);
}
