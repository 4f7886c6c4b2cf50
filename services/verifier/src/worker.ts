// The program of a worker process. It is built as dist/verifier-worker.js.
import { parseText } from "@swarmboard/sources";
import workerpool from "workerpool";
import { type Tasks, tasks } from "./tasks.ts";

const idleHeapBytesMax = 48 * 1024 * 1024;

// Loading the parsers takes longer than an ordinary task. Charged to one, it would send that task to the slow worker.
await tasks.parseContent({ finalUri: "", name: "a.txt", bytes: Buffer.from("It rose by 4%.") });
tasks.judgeByRules("It rose by 5% in May.", [{ id: "", kind: "source", document: parseText("It rose by 4%.") }]);

workerpool.worker({
  async run(name: keyof Tasks, args: unknown[] | string) {
    workerpool.workerEmit("started");
    try {
      const result = await Reflect.apply(tasks[name], undefined, typeof args === "string" ? JSON.parse(args) : args);
      return name === "parseContent" ? JSON.stringify(result) : result;
    } finally {
      // Left to itself, V8 keeps a large task's heap for as long as the process lives.
      const { heapTotal, external } = process.memoryUsage();
      if (heapTotal + external > idleHeapBytesMax) setTimeout(() => globalThis.gc?.(), 20);
    }
  },
});
