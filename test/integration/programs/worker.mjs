// Announces each run on standard output, then waits for the file that the trigger names, if any.
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { runAgent } from "swarmboard";

await runAgent({
  on: "in",
  async handle({ body }, { write, update }) {
    console.log(`began ${body.id} in ${process.pid}`);
    while (body.waitFor && !existsSync(body.waitFor)) await setTimeout(10);
    // Replicas disagree on the first topic, as two answers of a model might.
    for (const topic of process.pid % 2 ? ["a", "b"] : ["b", "a"]) write(topic, body.id);
    update("totals", "runs", (runs = 0) => runs + 1, { task: null });
  },
});
