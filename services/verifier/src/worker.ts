// The program of a worker process. It is built as dist/verifier-worker.js.
import workerpool from "workerpool";
import { type Tasks, tasks } from "./tasks.ts";

const idleHeapBytesMax = 48 * 1024 * 1024;

workerpool.worker({
  async run(name: keyof Tasks, args: unknown[]) {
    workerpool.workerEmit("started");
    try {
      return await Reflect.apply(tasks[name], undefined, args);
    } finally {
      // Left to itself, V8 keeps a large task's heap for as long as the process lives.
      const { heapTotal, external } = process.memoryUsage();
      if (heapTotal + external > idleHeapBytesMax) setTimeout(() => globalThis.gc?.(), 20);
    }
  },
});
