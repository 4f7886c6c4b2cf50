import type { TestBed } from "@swarmboard/testing";
import { readTrace } from "../../packages/cli/src/commands/trace.ts";
import { firstSeq, largeBoard, taskEntries } from "./large-board.ts";
import { alternate, elapsedMs, median, payload, peakMegabytes, pump, type Row, type Settings } from "./measure.ts";

export async function scale({ share }: Settings): Promise<Row[]> {
  const sizes = [1000, 100].map((thousands) => 1000 * Math.ceil(thousands * share));
  const [large, small] = sizes.map((size) => `${size.toLocaleString("en")} entries`);
  const boards = [await largeBoard(sizes[0]), await largeBoard(sizes[1])];
  const swarms = boards.map(({ swarm }) => swarm);
  const rows: Row[] = [];
  const compare = (work: string, unit: string, [ours, values]: number[][]) =>
    rows.push({ work: `${large}: ${work}`, unit, ours, peer: { name: small, values } });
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
    "review's peak memory while it builds its projection",
    "MB",
    boards.map(({ build }) => [build.megabytes]),
  );
  compare(
    "the broker's peak memory",
    "MB",
    swarms.map(({ local }) => [peakMegabytes(local.broker.pid())]),
  );
  return rows;
}
