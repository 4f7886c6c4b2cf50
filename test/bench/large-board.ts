// Filling a large board takes minutes, so the benchmarks of one run share it.
import { publish } from "@swarmboard/board";
import { addressOf, encodeEntry } from "@swarmboard/core";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { elapsedMs, payload, peakMegabytes, untilIdle } from "./measure.ts";

const yaml = "{ board: bench, topics: { a: , b: , c: } }";
const topics = ["a", "b", "c"];
export const taskEntries = 10;
/** The charter is #1. */
export const firstSeq = 2;

/** A board with one replica of review, which has caught up. Leave it so. */
export interface LargeBoard {
  swarm: TestBed;
  /** What it cost review to build its projection. */
  build: { seconds: number; megabytes: number };
}

const boards = new Map<number, LargeBoard>();
const started: TestBed[] = [];

export async function largeBoard(size: number): Promise<LargeBoard> {
  const known = boards.get(size);
  if (known) return known;
  const swarm = await startTestBed({ yaml, without: ["verifier", "review"] });
  started.push(swarm);
  await seed(swarm, size);
  const { pid } = swarm.local.start("review");
  const seconds = (await elapsedMs(() => untilIdle(swarm, 1_800_000))) / 1000;
  const board = { swarm, build: { seconds, megabytes: peakMegabytes(pid) } };
  boards.set(size, board);
  return board;
}

export async function stopLargeBoards(): Promise<void> {
  boards.clear();
  await Promise.all(started.splice(0).map((swarm) => swarm.stop()));
}

/**
 * Tasks are chains of ten entries. As in a real swarm, each output has a once key, and so a
 * subject of its own, which is the broker's most costly case.
 */
async function seed({ operator }: TestBed, count: number): Promise<void> {
  const { session, log } = operator;
  // Nothing here checks a signature, and making them all would take minutes.
  const signer = { ...session.signer, sign: () => new Uint8Array(64) };
  const messageAt = (index: number) => {
    const parent = firstSeq + index - 1;
    const depth = index % taskEntries;
    const run = { trigger: parent, origin: parent, cause: parent, entries: 1 };
    const draft = {
      ...{ kind: "entry", topic: topics[index % 3], task: `task ${Math.floor(index / taskEntries)}`, key: null },
      ...{ reliesOn: depth ? [parent] : [], saw: [], position: 0, depth, body: payload, provenance: {} },
      ...(depth ? { run, once: `${parent}` } : {}),
    };
    const subject = session.subjects.entry(addressOf(draft, session.identity));
    return {
      subject,
      data: encodeEntry(draft, { ...session.signing(), signer }),
      expect: index % 1000 ? undefined : { filter: subject, last: 0 },
    };
  };
  let storing: Promise<unknown> = Promise.resolve();
  for (let at = 0; at < count; at += 1000) {
    const batch = Array.from({ length: 1000 }, (_, offset) => messageAt(at + offset));
    await storing;
    storing = publish(session, log, batch);
    await session.nc.flush();
  }
  await storing;
}
