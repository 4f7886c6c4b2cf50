import { publish } from "@swarmboard/board";
import { addressOf, encodeEntry } from "@swarmboard/core";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { readTrace } from "../../packages/cli/src/commands/trace.ts";
import { alternate, elapsedMs, median, payload, peakMegabytes, pump, type Row, type Settings } from "./measure.ts";

const yaml = "{ board: bench, topics: { a: , b: , c: } }";
const topics = ["a", "b", "c"];
const taskEntries = 10;
/** The charter is #1. */
const firstSeq = 2;

/**
 * Tasks are chains of ten entries. As in a real swarm, each output has a once key, and so a
 * subject of its own, which is the broker's most costly case.
 */
export async function seed({ operator }: TestBed, count: number): Promise<void> {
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
      data: encodeEntry(draft, { ...session.seal(), signer }),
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

export async function scale({ share }: Settings): Promise<Row[]> {
  const sizes = [1000, 100].map((thousands) => 1000 * Math.ceil(thousands * share));
  const [large, small] = sizes.map((size) => `${size.toLocaleString("en")} entries`);
  const swarms: TestBed[] = [];
  try {
    for (const size of sizes) {
      swarms.push(await startTestBed({ yaml, without: ["verifier", "review"] }));
      await seed(swarms.at(-1), size);
      swarms.at(-1).local.start("review");
      await swarms.at(-1).idle({ timeoutMs: 1_800_000 });
    }
    const rows: Row[] = [];
    const compare = (work: string, unit: string, [ours, values]: number[][]) =>
      rows.push({ work: `${large}: ${work}`, unit, ours, peer: { name: small, values } });
    for (const swarm of swarms) swarm.local.start("review");
    await Promise.all(swarms.map((swarm) => swarm.idle({ timeoutMs: 600_000 })));
    let pick = 0;
    /** The median of many calls, on tasks spread over the whole board, or over its latest `among`. */
    const timed = (calls: number, call: (swarm: TestBed, task: number) => Promise<unknown>, among?: number) =>
      alternate(
        5,
        swarms.map((swarm, which) => async () => {
          const times: number[] = [];
          const tasks = sizes[which] / taskEntries;
          await pump(calls, 1, async () =>
            times.push(
              await elapsedMs(() => call(swarm, tasks - 1 - ((++pick * 7919) % Math.min(among ?? tasks, tasks)))),
            ),
          );
          return median(times);
        }),
      );
    const whole = (count: number) => {
      if (count !== taskEntries) throw new Error(`found ${count} of a task's ${taskEntries} entries`);
    };
    const view = async ({ board }: TestBed, task: number) =>
      whole((await board.view({ task: `task ${task}`, tokensMax: 1e6 })).entries.length);
    compare("the view of any task", "ms", await timed(40, view));
    compare("the view of one of the last 5,000 tasks", "ms", await timed(40, view, 5000));
    compare(
      "the broker's answer for any one message, by its number",
      "ms",
      await timed(40, ({ operator }, task) => operator.log.get(firstSeq + task * taskEntries)),
    );
    compare(
      "trace",
      "ms",
      await timed(20, async ({ operator }, task) =>
        whole((await readTrace(operator, firstSeq + task * taskEntries + 5, 200)).entries.length),
      ),
    );
    compare("append", "ms", await timed(300, ({ board }) => board.append("a", payload)));
    compare(
      "review's peak memory",
      "MB",
      swarms.map(({ local }) => [peakMegabytes(local.replicas("review")[0].pid)]),
    );
    compare(
      "the broker's peak memory",
      "MB",
      swarms.map(({ local }) => [peakMegabytes(local.broker.pid())]),
    );
    return rows;
  } finally {
    await Promise.all(swarms.map((swarm) => swarm.stop()));
  }
}
