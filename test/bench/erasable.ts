import { startTestBed } from "@swarmboard/testing";
import { alternate, elapsedMs, payload, pump, type Row } from "./measure.ts";

const viewEntries = 100;

/** An erasable board beside a plain one. A client keeps no keys, so every view fetches all of its own. */
export async function erasable(): Promise<Row[]> {
  const start = (erasable: boolean) =>
    startTestBed({
      yaml: `{ board: bench, erasable: ${erasable}, topics: { notes: }, agents: { writer: { writes: notes }, reader: { reads: notes } } }`,
      without: ["verifier", "review"],
    });
  const swarms = [await start(true), await start(false)];
  try {
    const writers = await Promise.all(swarms.map((swarm) => swarm.connect("writer")));
    const readers = await Promise.all(swarms.map((swarm) => swarm.connect("reader")));
    const rows: Row[] = [];
    // Many short rounds, so that a change in the machine's load hits both boards alike.
    const compare = async (work: string, unit: string, rounds: number, contenders: (() => Promise<number>)[]) => {
      const [ours, values] = await alternate(rounds, contenders);
      rows.push({ work: `erasable board: ${work}`, unit, ours, peer: { name: "plain board", values } });
    };
    for (const [inFlight, count] of [
      [1, 100],
      [64, 1000],
    ]) {
      const append = (board) => pump(count, inFlight, () => board.append("notes", payload, { task: "t" }));
      const rates = writers.map((board) => async () => (1000 * count) / (await elapsedMs(() => append(board))));
      await compare(`durable appends, ${inFlight} in flight`, "a second", 15, rates);
    }
    for (const board of writers) await pump(viewEntries, 8, () => board.append("notes", payload, { task: "viewed" }));
    const view = async (board) => {
      const { entries } = await board.view({ task: "viewed", tokensMax: 1e6 });
      if (entries.length !== viewEntries) throw new Error(`a view has ${entries.length} of ${viewEntries} entries`);
    };
    const times = readers.map((board) => () => elapsedMs(() => view(board)));
    await compare(`a view of ${viewEntries} entries`, "ms", 200, times);
    return rows;
  } finally {
    await Promise.all(swarms.map((swarm) => swarm.stop()));
  }
}
