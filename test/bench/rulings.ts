import { connect, openConnection, publish } from "@swarmboard/board";
import { pack, signRecord } from "@swarmboard/core";
import { startTestBed, type TestBed } from "@swarmboard/testing";
import { alternate, elapsedMs, median, payload, pump, type Row, type Settings } from "./measure.ts";

const yaml = "{ board: bench, topics: { notes: }, agents: { reader: } }";

export async function rulings({ share }: Settings): Promise<Row[]> {
  const counts = [1000 * Math.ceil(100 * share), 1000];
  const swarms: TestBed[] = [];
  try {
    for (const count of counts) {
      swarms.push(await startTestBed({ yaml, without: ["verifier", "review"] }));
      await seed(swarms.at(-1), count);
    }
    const rows: Row[] = [];
    for (const [work, task, standing] of [
      ["opening a connection"],
      ["opening a connection and reading the newest task", "newest", "live"],
      ["opening a connection and reading the oldest task", "oldest", "flagged"],
    ]) {
      const open = async (swarm: TestBed): Promise<void> => {
        const board = await connect(swarm.local.access("reader"));
        const read = task && (await board.read({ task }).finally(board.close));
        if (!read) await board.close();
        else if (read.entries[0].standing !== standing) throw new Error(`the ${task} entry is not ${standing}`);
      };
      const timed = (swarm: TestBed) => async () => {
        const times: number[] = [];
        await pump(task === "oldest" ? 1 : 7, 1, async () => times.push(await elapsedMs(() => open(swarm))));
        return median(times);
      };
      const [ours, values] = await alternate(3, swarms.map(timed));
      const peer = { name: "1,000 rulings", values };
      rows.push({ work: `${counts[0].toLocaleString("en")} rulings: ${work}`, unit: "ms", ours, peer });
    }
    return rows;
  } finally {
    await Promise.all(swarms.map((swarm) => swarm.stop()));
  }
}

/** One old entry is dismissed and flagged in turn, each time by a ruling of its own. */
async function seed({ board, local }: TestBed, count: number): Promise<void> {
  const { seq } = await board.append("notes", payload, { task: "oldest" });
  const { session, log } = await openConnection(local.access("review"));
  const subject = session.subjects.standing;
  for (let at = 0; at < count; at += 1000) {
    const last = at === 0 ? 0 : seq + at;
    const batch = Array.from({ length: 1000 }, (_, index) => {
      const targets = [{ seq, reach: [], exposed: [] }];
      const ruling = { action: index % 2 ? "flag" : "dismiss", by: "reviewer", targets, through: seq + at + index };
      const expect = index === 0 ? { filter: subject, last } : undefined;
      return { subject, data: signRecord(session.signing(), "standing", pack(ruling)), expect };
    });
    if (!(await publish(session, log, batch)).ok) throw new Error("the rulings were not stored");
  }
  await session.close();
  await board.append("notes", payload, { task: "newest" });
}
